//===- Registration.cpp - Making the target known to LLVM -----------------===//

#include "Analysis/FermiMCA.h"
#include "Fermi/Pipeline.h"
#include "MCTargetDesc/FermiMCTargetDesc.h"

using namespace llvm;

Target &fermi::registerTarget() {
  static Target &Registered = []() -> Target & {
    LLVMInitializeFermiTargetInfo();
    LLVMInitializeFermiTargetMC();
    LLVMInitializeFermiDisassembler();
    LLVMInitializeFermiStreamer();
    LLVMInitializeFermiAsmParser();
    Fermi::registerMCA(getTheFermiTarget());
    return getTheFermiTarget();
  }();
  return Registered;
}
