//===- FermiUnassignedCode.cpp - Instructions that wait for registers -----===//

#include "Streamer/FermiUnassignedCode.h"
#include "MCTargetDesc/FermiEncoding.h"
#include "MCTargetDesc/FermiOperandValues.h"

using namespace llvm;
using namespace llvm::Fermi;

void UnassignedCode::add(uint32_t Item, const MCInst &Inst) {
  const Form &F = *getForm(Inst.getOpcode());
  const MCOperand &Extra = Inst.getOperand(F.extraBitsOperand());
  Entry &New = Entries.emplace_back(
      Entry{&F, Item, uint32_t(Values.size()), {0}, Extra.getImm() != 0});
  for (auto [Index, Info] : enumerate(F.Operands)) {
    const MCOperand &Op = Inst.getOperand(Index);
    if (!Op.isExpr() && tableValue(Op) == Info.Pin)
      continue;
    New.Stated.Bits |= uint32_t(1) << Index;
    Values.push_back(Op);
  }
  if (New.HasExtraBits)
    Values.push_back(Extra);
}

const Form &UnassignedCode::restore(size_t Number, MCInst &Inst) const {
  const Entry &E = Entries[Number];
  setDefaults(*E.F, Inst);
  Inst.setFlags(0);
  auto Value = Values.begin() + E.FirstValue;
  for (unsigned Index : E.Stated)
    Inst.getOperand(Index) = *Value++;
  if (E.HasExtraBits)
    Inst.getOperand(E.F->extraBitsOperand()) = *Value;
  return *E.F;
}
