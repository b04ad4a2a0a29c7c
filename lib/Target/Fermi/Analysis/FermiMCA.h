//===- FermiMCA.h - The target's part in llvm-mca -------------------------===//

#ifndef FERMI_ANALYSIS_FERMIMCA_H
#define FERMI_ANALYSIS_FERMIMCA_H

namespace llvm {
class Target;

namespace Fermi {

/// Lets llvm-mca see every register of a pair or a quad, the condition code,
/// and the longer way of a predicate.
void registerMCA(Target &T);

} // namespace Fermi
} // namespace llvm

#endif // FERMI_ANALYSIS_FERMIMCA_H
