//===- FermiLineTable.h - The parameters of ptxas's line programs ---------===//

#ifndef FERMI_MCTARGETDESC_FERMILINETABLE_H
#define FERMI_MCTARGETDESC_FERMILINETABLE_H

namespace llvm::Fermi {

/// A special opcode is LineOpcodeBase + LineRange * bytes + lines - LineBase.
constexpr int LineBase = -5;
constexpr int LineRange = 14;
constexpr int LineOpcodeBase = 10;

} // namespace llvm::Fermi

#endif // FERMI_MCTARGETDESC_FERMILINETABLE_H
