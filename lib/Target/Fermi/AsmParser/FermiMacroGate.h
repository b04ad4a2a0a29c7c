//===- FermiMacroGate.h - Lets the target see each call of a macro --------===//
//
// LLVM expands a macro without asking the target, and one expansion can be of
// any size. So each macro is defined under a name that no statement can have.
// A call then comes to the target as an unknown statement, and once it has been
// measured, is handed back to LLVM.
//
//===----------------------------------------------------------------------===//

#ifndef FERMI_ASMPARSER_FERMIMACROGATE_H
#define FERMI_ASMPARSER_FERMIMACROGATE_H

#include "AsmParser/FermiLookahead.h"
#include "llvm/MC/MCParser/MCAsmParser.h"

namespace llvm::Fermi {

class MacroGate {
public:
  explicit MacroGate(MCAsmParser &Parser) : Parser(Parser) {}

  /// To be called before LLVM parses what follows `.macro` or `.purgem`.
  void define(BodyShape Body);
  void purge();

  bool empty() const { return Bodies.empty(); }

  struct Macro {
    MCAsmMacro &Definition;
    std::shared_ptr<const BodyShape> Body;
  };
  std::optional<Macro> find(StringRef Name) const;

  /// Has LLVM parse the statement at \p Name again, as a call of \p Called.
  void call(const Macro &Called, StringRef Name);

private:
  /// Puts the hidden name in the place of the current token.
  void hideName();

  MCAsmParser &Parser;
  /// A macro can purge itself while it is being read.
  StringMap<std::shared_ptr<const BodyShape>> Bodies;
};

} // namespace llvm::Fermi

#endif // FERMI_ASMPARSER_FERMIMACROGATE_H
