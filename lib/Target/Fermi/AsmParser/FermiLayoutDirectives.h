//===- FermiLayoutDirectives.h - Directives for disassembled files --------===//
//
// The two directives that only a disassembly has a use for; see
// docs/disassembly.md. Each function starts after the directive's name, and
// returns true after reporting an error.
//
//===----------------------------------------------------------------------===//

#ifndef FERMI_ASMPARSER_FERMILAYOUTDIRECTIVES_H
#define FERMI_ASMPARSER_FERMILAYOUTDIRECTIVES_H

#include "Cubin/Departures.h"
#include "llvm/MC/MCParser/MCAsmParser.h"

namespace llvm::Fermi {

/// `.layout` at \p Loc, up to its `.end_layout`. Appends to \p List.
bool parseLayout(MCAsmParser &Parser, SMLoc Loc, cubin::Departures &List);

/// `.line_step LINES, BYTES`.
bool parseLineStep(MCAsmParser &Parser);

} // namespace llvm::Fermi

#endif // FERMI_ASMPARSER_FERMILAYOUTDIRECTIVES_H
