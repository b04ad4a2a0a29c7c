//===- FermiDirectives.h - The directives ---------------------------------===//
//
// Parses the directives of docs/directives.md into calls of the target
// streamer. Each parse function returns true after reporting an error, as
// LLVM's do.
//
//===----------------------------------------------------------------------===//

#ifndef FERMI_ASMPARSER_FERMIDIRECTIVES_H
#define FERMI_ASMPARSER_FERMIDIRECTIVES_H

#include "AsmParser/FermiNames.h"
#include "Cubin/Chip.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include <memory>

namespace llvm::Fermi {

/// What the directives need of the instruction parser.
struct DirectiveHost {
  virtual ~DirectiveHost() = default;
  virtual const MCSubtargetInfo &subtarget() const = 0;
  /// Returns true after reporting an error.
  virtual bool selectChip(const cubin::Chip &Chip, SMLoc Loc) = 0;
};

class DirectiveParser {
public:
  DirectiveParser(MCAsmParser &Parser, NameTable &Names, DirectiveHost &Host);
  ~DirectiveParser();

  /// To be asked last: NoMatch is only for those of LLVM's own directives that
  /// make sense in a cubin, and any other name is an error.
  ParseStatus parse(AsmToken ID);

  /// Parses `32@lo(x)`, `32@hi(x)`, `index@(x)`, the names of a function's
  /// variables, and whatever nests. The rest is NoMatch.
  ParseStatus parsePrimaryExpr(const MCExpr *&Result, SMLoc &End);

  void onEndOfFile();

private:
  struct Parts;
  std::unique_ptr<Parts> Impl;
};

} // namespace llvm::Fermi

#endif // FERMI_ASMPARSER_FERMIDIRECTIVES_H
