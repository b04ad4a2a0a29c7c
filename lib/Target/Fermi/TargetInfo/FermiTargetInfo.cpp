//===- FermiTargetInfo.cpp - Registers the target -------------------------===//

#include "MCTargetDesc/FermiMCTargetDesc.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

Target &llvm::getTheFermiTarget() {
  static Target TheFermiTarget;
  return TheFermiTarget;
}

extern "C" void LLVMInitializeFermiTargetInfo() {
  // Triple does not know these architectures, so every unknown one comes here.
  // The subtarget's factory then refuses those with another name.
  TargetRegistry::RegisterTarget(
      getTheFermiTarget(), "fermi", "NVIDIA Fermi and Kepler", "Fermi",
      [](Triple::ArchType Arch) { return Arch == Triple::UnknownArch; });
}
