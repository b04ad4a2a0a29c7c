//===- FermiRegisterAssignment.h - Choosing registers ---------------------===//
//
// Gives each virtual cell one register for the whole function. Nothing is
// copied, split or spilled, since that would add instructions.
//
//===----------------------------------------------------------------------===//

#ifndef FERMI_ANALYSIS_FERMIREGISTERASSIGNMENT_H
#define FERMI_ANALYSIS_FERMIREGISTERASSIGNMENT_H

#include "Analysis/FermiVirtualRegisters.h"

namespace llvm::Fermi {

struct Assignment {
  struct Problem {
    uint32_t Index;
    std::string Message;
  };
  /// If there are any, nothing is assigned.
  std::vector<Problem> Problems;
  /// The fixed cell for each cell. It is NoIndex for one that is never used.
  std::vector<Cell> Cells;
};

/// Assigns the virtual cells of \p F to the predicates and to the first
/// \p MaxRegisters registers.
Assignment assignRegisters(const FunctionCode &F,
                           const VirtualRegisters &Virtuals,
                           unsigned MaxRegisters);

/// Puts the assigned registers in the place of the virtual ones in \p Inst.
void applyAssignment(MCInst &Inst, const VirtualRegisters &Virtuals,
                     const Assignment &Result);

} // namespace llvm::Fermi

#endif // FERMI_ANALYSIS_FERMIREGISTERASSIGNMENT_H
