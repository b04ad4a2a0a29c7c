//===- FermiVirtualRegisters.cpp - Registers that have only a name --------===//

#include "Analysis/FermiVirtualRegisters.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCValue.h"

namespace llvm::Fermi {

bool VirtualRegisters::add(const MCSymbol &Symbol, VirtualRegister Register) {
  if (uint64_t(Register.Width) * Register.Elements >
      MaxCells - (End - NumFixedCells))
    return false;
  Register.First = End;
  End += Register.size();
  BySymbol[&Symbol] = Registers.size();
  Registers.push_back(std::move(Register));
  return true;
}

std::optional<Cell> VirtualRegisters::resolve(const MCExpr &Expr) const {
  MCValue Value;
  if (!Expr.evaluateAsRelocatable(Value, nullptr) || Value.getSubSym())
    return std::nullopt;
  auto It = BySymbol.find(Value.getAddSym());
  if (It == BySymbol.end() ||
      uint64_t(Value.getConstant()) >= Registers[It->second].size())
    return std::nullopt;
  return Registers[It->second].First + Value.getConstant();
}

const VirtualRegister &VirtualRegisters::ownerOf(Cell C) const {
  return *partition_point(Registers, [&](const VirtualRegister &R) {
    return R.First + R.size() <= C;
  });
}

std::string VirtualRegisters::nameOf(Cell C) const {
  if (C < NumFixedCells)
    return getCellName(C);
  const VirtualRegister &R = ownerOf(C);
  unsigned Offset = C - R.First;
  std::string Name = R.Name;
  if (R.Elements > 1)
    Name += "[" + std::to_string(Offset / R.Width) + "]";
  if (R.Width > 1)
    Name += "[" + std::to_string(Offset % R.Width) + "]";
  return Name;
}

} // namespace llvm::Fermi
