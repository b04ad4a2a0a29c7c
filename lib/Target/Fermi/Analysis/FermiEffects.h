//===- FermiEffects.h - What an instruction reads and writes --------------===//
//
// All of it comes from the instruction's Form, so a new instruction needs
// nothing here.
//
//===----------------------------------------------------------------------===//

#ifndef FERMI_ANALYSIS_FERMIEFFECTS_H
#define FERMI_ANALYSIS_FERMIEFFECTS_H

#include "MCTargetDesc/FermiForms.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/MC/MCInst.h"
#include <optional>
#include <string>
#include <vector>

namespace llvm::Fermi {

/// A place that holds a value. R0 to R254 are the cells 0 to 254. Then come the
/// predicates, the condition code, and whatever is yet to be assigned.
using Cell = uint32_t;
constexpr Cell FirstPredicateCell = 256;
constexpr unsigned NumPredicates = 7;
constexpr Cell CarryCell = FirstPredicateCell + NumPredicates;
constexpr Cell NumFixedCells = CarryCell + 1;

constexpr bool isRegisterCell(Cell C) { return C < FirstPredicateCell; }

/// "R4", "P0" or "CC".
std::string getCellName(Cell C);

/// Kepler's register file has four banks.
constexpr unsigned NumBanks = 4;
constexpr unsigned getBank(Cell C) { return (C & 1) | (C >> 1 & 2); }

/// The cells that one operand covers. RZ and PT cover none.
struct Access {
  Cell First;
  uint8_t Count;
  /// NoOperand where no operand names the cell, as for the carry.
  OperandIndex Operand;
  /// A write that may leave the old value, even if the guard holds.
  bool Partial;

  auto cells() const { return seq<Cell>(First, First + Count); }
  bool covers(Cell C) const { return C - First < Count; }
};

/// A cell that both lists cover, if there is one.
std::optional<Cell> findCommonCell(ArrayRef<Access> A, ArrayRef<Access> B);

/// Gives the cell of a register operand that is still an expression.
using CellResolver = function_ref<std::optional<Cell>(const MCExpr &)>;

/// The cell of a register or predicate operand.
std::optional<Cell> getCell(const MCOperand &Op, CellResolver Resolve = {});

/// Append what \p Inst reads, its guard included, and what it writes.
void collectReads(const MCInst &Inst, const Form &F, std::vector<Access> &Out,
                  CellResolver Resolve = {});
void collectWrites(const MCInst &Inst, const Form &F, std::vector<Access> &Out,
                   CellResolver Resolve = {});

} // namespace llvm::Fermi

#endif // FERMI_ANALYSIS_FERMIEFFECTS_H
