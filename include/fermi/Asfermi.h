//===- Asfermi.h - What the asfermi program does --------------------------===//

#ifndef FERMI_ASFERMI_H
#define FERMI_ASFERMI_H

#include "fermi/Assemble.h"

namespace fermi {

/// As assemble(), by asfermi's rules: the source is in its language, must have
/// a `!Kernel`, and overrides the chip of \p Options with `!Arch`.
llvm::Expected<Result<std::string>> assembleAsfermi(llvm::StringRef Source,
                                                    AssembleOptions Options);

/// The cubin \p Image with the instructions of \p Source, in asfermi's
/// language, over the bytes at \p Offset of a section. Nothing moves, and a
/// number as a branch target counts from \p Offset. The chip is the cubin's.
/// The function gets the registers and barriers that the new code needs.
llvm::Expected<Result<std::string>>
overwriteCode(llvm::StringRef Image, llvm::StringRef SectionName,
              uint64_t Offset, llvm::StringRef Source, AssembleOptions Options);

} // namespace fermi

#endif // FERMI_ASFERMI_H
