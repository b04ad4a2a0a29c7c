//===- FermiTimeline.h - When each instruction issues ---------------------===//
//
// A model's estimate for one warp that runs alone through the code from top to
// bottom, and takes no branch.
//
//===----------------------------------------------------------------------===//

#ifndef FERMI_ANALYSIS_FERMITIMELINE_H
#define FERMI_ANALYSIS_FERMITIMELINE_H

#include "Analysis/FermiFunctionCode.h"

namespace llvm::Fermi {

struct Issue {
  enum CauseType : uint8_t {
    /// It issues as soon as any instruction could.
    Nothing,
    /// For Operand, which Producer writes.
    Result,
    /// To overwrite Operand, which the memory instruction Producer reads.
    MemoryRead,
    /// For its unit, which Producer keeps busy.
    BusyUnit,
    /// As a texture barrier, for the texture instruction Producer.
    Texture,
    /// For the control byte of the instruction before, and nothing else.
    ControlByte
  };
  uint64_t Cycle = 0;
  CauseType Cause = Nothing;
  uint32_t Producer = NoIndex;
  Cell Operand = 0;
};

/// One Issue for each instruction. \p F has only fixed cells.
std::vector<Issue> estimateTimeline(const FunctionCode &F);

} // namespace llvm::Fermi

#endif // FERMI_ANALYSIS_FERMITIMELINE_H
