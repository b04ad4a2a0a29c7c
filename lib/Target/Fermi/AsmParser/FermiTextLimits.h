//===- FermiTextLimits.h - Texts that LLVM must not be given --------------===//

#ifndef FERMI_ASMPARSER_FERMITEXTLIMITS_H
#define FERMI_ASMPARSER_FERMITEXTLIMITS_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace llvm::Fermi {

/// Some limits cannot be kept while LLVM parses, since it never asks the
/// target. If \p Text passes one, this gives a source with only an `.error`, at
/// that line.
std::optional<std::string> refuseText(StringRef Text);

} // namespace llvm::Fermi

#endif // FERMI_ASMPARSER_FERMITEXTLIMITS_H
