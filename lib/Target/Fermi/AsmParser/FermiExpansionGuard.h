//===- FermiExpansionGuard.h - Limits on macros and includes --------------===//
//
// LLVM expands `.rept`, macros and includes with no bound on their text, and
// hardly any on their depth. Each of them starts or ends with a directive that
// passes here first, which is where the limits are kept.
//
//===----------------------------------------------------------------------===//

#ifndef FERMI_ASMPARSER_FERMIEXPANSIONGUARD_H
#define FERMI_ASMPARSER_FERMIEXPANSIONGUARD_H

#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/Support/MemoryBuffer.h"

namespace llvm::Fermi {

class ExpansionGuard {
public:
  explicit ExpansionGuard(MCAsmParser &Parser) : Parser(Parser) {}

  /// Looks at a directive whose name has been read. NoMatch lets it go ahead.
  /// Past a limit this reports an error and skips the rest of the source.
  ParseStatus check(StringRef Directive, SMLoc Loc);

  bool hasStopped() const { return Stopped; }

private:
  void followBuffers(SMLoc Loc);
  ParseStatus checkRepetition(StringRef Directive, SMLoc Loc);
  ParseStatus checkFile(SMLoc Loc);
  ParseStatus stop(SMLoc Loc, const Twine &Message);

  MCAsmParser &Parser;
  /// The buffers that are being read, the innermost last.
  SmallVector<const MemoryBuffer *> Open;
  unsigned BuffersSeen = 0;
  /// The size of all expansions and included files.
  uint64_t Produced = 0;
  bool Stopped = false;
};

} // namespace llvm::Fermi

#endif // FERMI_ASMPARSER_FERMIEXPANSIONGUARD_H
