//===- Registration.cpp - Making the target known to LLVM -----------------===//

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
    return getTheFermiTarget();
  }();
  return Registered;
}
