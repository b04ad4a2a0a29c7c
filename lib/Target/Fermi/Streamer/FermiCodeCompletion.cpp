//===- FermiCodeCompletion.cpp - What a source leaves open ----------------===//

#include "Streamer/FermiCodeBuffer.h"
#include "llvm/MC/MCContext.h"

using namespace llvm;
using namespace llvm::Fermi;

void Fermi::completeCode(CodeBuffer &Code) {
  for (const UnassignedInst &Pending : Code.Unassigned)
    Code.Ctx.reportError(Code.Items[Pending.Index].Loc,
                         "this instruction names a register that has not been "
                         "assigned; give it one with '.reg NAME = R4'");
  for (CodeItem &Item : Code.Items)
    if (Item.HasControlByte && !Item.statesByte())
      Item.Timing = {Timing::Exact, SlowestByte};
}
