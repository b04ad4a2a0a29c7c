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
#include "llvm/Support/SourceMgr.h"

namespace llvm::Fermi {

class ExpansionGuard {
public:
  explicit ExpansionGuard(MCAsmParser &Parser);
  /// To be called when the source has been read.
  void finish();

  /// Looks at a directive whose name has been read. NoMatch lets it go ahead.
  /// Past a limit this reports an error and skips the rest of the source.
  ParseStatus check(StringRef Directive, SMLoc Loc);

  bool hasStopped() const { return Stopped; }

private:
  void followBuffers(SMLoc Loc);
  ParseStatus checkRepetition(StringRef Directive, SMLoc Loc);
  ParseStatus checkFile(SMLoc Loc);
  ParseStatus stop(SMLoc Loc, const Twine &Message);
  ParseStatus skipTheRest();

  struct Level {
    const MemoryBuffer *Buffer;
    /// At least how often each line of it will be met, over the whole source.
    uint64_t Passes;
  };

  MCAsmParser &Parser;
  /// The buffers that are being read, the innermost last.
  SmallVector<Level> Open;
  /// The Passes of the repetition that LLVM is about to expand.
  uint64_t NextPasses = 1;
  unsigned BuffersSeen = 0;
  /// The size of all expansions and included files.
  uint64_t Produced = 0;
  bool Stopped = false;

  /// LLVM goes on after macros nest too deeply, so one that calls itself twice
  /// would give a million errors. Only its message shows that this happened.
  bool MacrosRanAway = false;
  SourceMgr::DiagHandlerTy NextHandler;
  void *NextContext;
};

} // namespace llvm::Fermi

#endif // FERMI_ASMPARSER_FERMIEXPANSIONGUARD_H
