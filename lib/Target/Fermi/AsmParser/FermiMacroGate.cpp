//===- FermiMacroGate.cpp - Lets the target see each call of a macro ------===//

#include "AsmParser/FermiMacroGate.h"
#include "llvm/MC/MCContext.h"

using namespace llvm;
using namespace llvm::Fermi;

static std::string getHiddenName(StringRef Name) { return Name.str() + ' '; }

void MacroGate::hideName() {
  StringRef Hidden = Parser.getContext().allocateString(
      getHiddenName(Parser.getTok().getIdentifier()));
  Parser.Lex();
  Parser.getLexer().UnLex(AsmToken(AsmToken::Identifier, Hidden));
}

void MacroGate::define(BodyShape Body) {
  const AsmToken &Token = Parser.getTok();
  if (Token.isNot(AsmToken::Identifier) && Token.isNot(AsmToken::String))
    return;
  StringRef Name = Token.getIdentifier();
  if (find(Name)) {
    Parser.printError(Token.getLoc(),
                      "macro '" + Name + "' is already defined");
    Parser.getContext().undefineMacro(getHiddenName(Name));
  }
  Bodies[Name] = std::make_shared<BodyShape>(std::move(Body));
  hideName();
}

void MacroGate::purge() {
  const AsmToken &Token = Parser.getTok();
  if ((Token.is(AsmToken::Identifier) || Token.is(AsmToken::String)) &&
      Bodies.erase(Token.getIdentifier()))
    hideName();
}

std::optional<MacroGate::Macro> MacroGate::find(StringRef Name) const {
  auto It = Bodies.find(Name);
  if (It == Bodies.end())
    return std::nullopt;
  // A definition with an error has a body here and nothing there.
  if (MCAsmMacro *Definition =
          Parser.getContext().lookupMacro(getHiddenName(Name)))
    return Macro{*Definition, It->second};
  return std::nullopt;
}

void MacroGate::call(const Macro &Called, StringRef Name) {
  // A token's text is its location too, and only an empty text can be anywhere.
  StringRef Empty = Name.take_front(0);
  MCAsmMacro Copy = Called.Definition;
  Copy.Name = Name;
  ++Called.Definition.Count;
  Parser.getContext().undefineMacro(Empty);
  Parser.getContext().defineMacro(Empty, std::move(Copy));
  Parser.getLexer().UnLex(AsmToken(AsmToken::Identifier, Empty));
}
