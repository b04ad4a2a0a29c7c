//===- FermiVirtualRegisters.h - Registers that have only a name ----------===//

#ifndef FERMI_ANALYSIS_FERMIVIRTUALREGISTERS_H
#define FERMI_ANALYSIS_FERMIVIRTUALREGISTERS_H

#include "Analysis/FermiFunctionCode.h"
#include "llvm/ADT/DenseMap.h"

namespace llvm {
class MCSymbol;

namespace Fermi {

struct VirtualRegister {
  std::string Name;
  /// The registers of one element, which stay together: 1, 2 or 4.
  unsigned Width = 1;
  unsigned Elements = 1;
  bool IsPredicate = false;
  bool IsArray = false;
  Cell First = 0;

  unsigned size() const { return Width * Elements; }
};

/// That the instruction at Offset names a virtual cell.
struct VirtualUse {
  uint32_t Offset;
  Cell Name;
};

/// A function's virtual registers. In an MCInst, one is its symbol, and its
/// N-th register is the symbol + N.
class VirtualRegisters {
public:
  /// The most that one function can declare, counted in cells.
  static constexpr unsigned MaxCells = 1 << 22;

  /// Sets First. False if that would pass MaxCells.
  bool add(const MCSymbol &Symbol, VirtualRegister Register);

  bool empty() const { return Registers.empty(); }
  ArrayRef<VirtualRegister> registers() const { return Registers; }
  Cell endCell() const { return End; }

  /// The cell that an operand's expression stands for, if it lies within a
  /// register of this table.
  std::optional<Cell> resolve(const MCExpr &Expr) const;

  const VirtualRegister &ownerOf(Cell C) const;
  /// Such as `i`, `acc[3]`, `pointer[1]` or, for a fixed cell, `R4`.
  std::string nameOf(Cell C) const;

private:
  std::vector<VirtualRegister> Registers;
  DenseMap<const MCSymbol *, uint32_t> BySymbol;
  Cell End = NumFixedCells;
};

} // namespace Fermi
} // namespace llvm

#endif // FERMI_ANALYSIS_FERMIVIRTUALREGISTERS_H
