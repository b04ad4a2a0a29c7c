//===- FermiExpansionGuard.h - Limits on macros and includes --------------===//
//
// LLVM expands `.rept`, macros and includes with no bound on their text, and
// hardly any on their depth. Each of them starts with a statement that passes
// here first, which is where the limits are kept.
//
//===----------------------------------------------------------------------===//

#ifndef FERMI_ASMPARSER_FERMIEXPANSIONGUARD_H
#define FERMI_ASMPARSER_FERMIEXPANSIONGUARD_H

#include "AsmParser/FermiMacroGate.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/Support/SourceMgr.h"

namespace llvm::Fermi {

class ExpansionGuard {
public:
  explicit ExpansionGuard(MCAsmParser &Parser);
  /// To be called when the source has been read.
  void finish();

  /// Looks at any statement whose first word has been read. Success means that
  /// it is dealt with: it calls a macro, or the rest of the source is skipped.
  ParseStatus checkStatement(const AsmToken &First);
  /// Then at a directive, in lower case. NoMatch lets it go ahead.
  ParseStatus checkDirective(StringRef Directive, SMLoc Loc);

  bool isMacro(StringRef Name) const {
    return !Macros.empty() && Macros.find(Name);
  }
  /// Whether a limit has been passed, and the rest of the source skipped.
  bool hasStopped() const { return Stopped; }

private:
  /// A buffer that is being read.
  struct Level {
    const MemoryBuffer *Buffer = nullptr;
    /// Null for a file.
    std::shared_ptr<const BodyShape> Body;
    /// At least how often its body will be read, over the whole source.
    uint64_t Passes = 1;
    /// Whether a symbol may have another value in another pass.
    bool Assigns = false;
  };

  void noteMessage(const SMDiagnostic &Message);
  void followBuffers(SMLoc Loc);
  Lookahead lookAhead(SMLoc Loc) const;
  uint64_t countMeetings(StringRef Word) const;
  ParseStatus checkCall(const MacroGate::Macro &Called, const AsmToken &Name);
  ParseStatus checkRepetition(StringRef Directive, SMLoc Loc);
  ParseStatus checkExpansion(SMLoc Loc, Level New, uint64_t Size,
                             uint64_t ArgumentSize, uint64_t LeastInAll);
  ParseStatus checkFile(StringRef Directive, SMLoc Loc);
  ParseStatus stop(SMLoc Loc, const Twine &Message);
  ParseStatus skipTheRest();

  MCAsmParser &Parser;
  MacroGate Macros;
  /// The innermost last.
  SmallVector<Level> Open;
  /// The one that LLVM is about to expand.
  Level Next;
  unsigned BuffersSeen = 0;
  /// The size of all expansions and included files.
  uint64_t Produced = 0;
  /// After `.altmacro`, a parameter needs no backslash.
  bool HasBareParameters = false;
  bool Stopped = false;

  /// LLVM goes on after macros nest too deeply, so one that calls itself twice
  /// would give a million errors. Only its message shows that this happened.
  bool MacrosRanAway = false;
  uint64_t MessageWork = 0;
  SourceMgr::DiagHandlerTy NextHandler;
  void *NextContext;
};

} // namespace llvm::Fermi

#endif // FERMI_ASMPARSER_FERMIEXPANSIONGUARD_H
