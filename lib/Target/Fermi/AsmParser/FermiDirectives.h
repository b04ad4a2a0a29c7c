//===- FermiDirectives.h - The directives ---------------------------------===//
//
// Parses the directives of docs/directives.md into calls of the target
// streamer. Each parse function returns true after reporting an error, as
// LLVM's do.
//
//===----------------------------------------------------------------------===//

#ifndef FERMI_ASMPARSER_FERMIDIRECTIVES_H
#define FERMI_ASMPARSER_FERMIDIRECTIVES_H

#include "AsmParser/FermiExpansionGuard.h"
#include "AsmParser/FermiNames.h"
#include "Cubin/Relocations.h"
#include "Streamer/FermiTargetStreamer.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"

namespace llvm::Fermi {

/// What the directives need of the instruction parser.
struct DirectiveHost {
  virtual ~DirectiveHost() = default;
  virtual const MCSubtargetInfo &subtarget() const = 0;
  /// Returns true after reporting an error.
  virtual bool selectChip(const cubin::Chip &Chip, SMLoc Loc) = 0;
};

/// A word of a directive, and the number that it stands for.
struct Keyword {
  StringLiteral Text;
  uint64_t Value;
};

class DirectiveParser {
public:
  DirectiveParser(MCAsmParser &Parser, NameTable &Names, ExpansionGuard &Guard,
                  DirectiveHost &Host);

  /// To be asked last: NoMatch is only for those of LLVM's own directives that
  /// make sense in a cubin, and any other name is an error.
  ParseStatus parse(const AsmToken &ID);

  /// Parses `32@lo(x)`, `32@hi(x)`, `index@(x)` and the names of variables that
  /// are not symbols. The rest is NoMatch.
  ParseStatus parsePrimaryExpr(const MCExpr *&Result, SMLoc &End);

  /// Reports a label that operands could not name, since a variable hides it.
  void checkLabel(const MCSymbol &Label, SMLoc Loc);

  void onEndOfFile();

private:
  using Handler = bool (DirectiveParser::*)();
  /// A null handler stands for one of LLVM's directives.
  static const StringMap<Handler> &handlers();

  FermiTargetStreamer &out() {
    return FermiTargetStreamer::of(Parser.getStreamer());
  }
  MCContext &context() { return Parser.getContext(); }
  const AsmToken &token() { return Parser.getTok(); }

  // FermiDirectives.cpp: pieces of statements.
  bool refuse();
  bool parseSpecifier(const MCExpr *&Result, SMLoc &End);
  bool parseEnd();
  bool report(Error E);
  bool parseNumber(uint64_t &Number, uint64_t Max, const Twine &What);
  bool parseName(std::string &Name);
  bool parseSymbol(MCSymbol *&Symbol);
  bool parseText(StringRef &Text);
  bool parseKeyword(uint64_t &Value, ArrayRef<Keyword> Keywords);
  bool parseKeywordOrNumber(uint64_t &Value, ArrayRef<Keyword> Keywords,
                            uint64_t Max);
  bool consumeWord(StringRef Word);

  // FermiHeaderDirectives.cpp
  bool changeHeader(function_ref<void(HeaderDecl &)> Change);
  bool parseContainer();
  bool parseElfClass();
  bool parseElfType();
  bool parseElfVersion();
  bool parseHeaderFlags();
  bool parseHeaderFlagNames(uint64_t &Flags);
  bool parseVerbatim();

  // FermiFunctionDirectives.cpp
  FunctionDecl *needFunction();
  bool parseLinkage();
  bool parseKernel();
  bool parseFunc();
  bool parsePrototype(StringRef &Prototype);
  bool beginFunction(MCSymbol &Symbol, bool IsKernel);
  bool parseEndOfFunction();
  bool parseSubroutine();
  bool parseReg();
  bool parseRegisters();
  bool parseBarriers();
  bool parseFrame();
  bool parseStack();
  bool parseCallsIndirect();
  bool parseEnding();
  bool parseBankSize();
  bool parseHere();
  bool parseAttributeId(uint8_t &Id);
  bool parseAttribute();
  bool parseNoAttribute();

  // FermiLayoutDirectives.cpp
  bool parseLayout();
  bool parseLineStep();
  bool parseSupplied();

  // FermiAnalysisDirectives.cpp
  bool parseVirtualName(VirtualRegister Register);
  bool parseVirtualRegisters();
  bool parseMaxRegisters();
  bool parseNoWarn();

  // FermiVariableDirectives.cpp
  struct ElementType;
  static const ElementType *findType(StringRef Name);
  bool startsVariable();
  bool parseVariable();
  bool parseQualifiers(Variable &V, const ElementType *&Type);
  bool parseAlignment(Align &Alignment);
  bool parseExtent(Variable &V, const ElementType &Type);
  bool parseValue(Variable &V, const ElementType &Type);
  bool parseNewName(StringRef &Name);
  void bindNumber(StringRef Name, const MCExpr *Value);
  void bindVariable(const Variable &V, Address At);
  bool parseHandle();
  bool parseSamplerBinding(MCSymbol &Sampler);

  // FermiSectionDirectives.cpp
  bool parseSection();
  bool parseSectionFlags(uint64_t &Flags);
  bool parseSectionType(uint64_t &Type);
  bool parseNamedSection();
  bool parsePopSection();
  bool parsePrevious();
  bool parseNoSection();
  bool parseEntrySize();
  bool parseSectionResource();
  bool parseFill();
  bool parseOrigin();
  bool parseBindingList();
  bool parseType();
  bool parseSize();
  bool parseOther();
  bool parseSymbolName();
  bool parseRelocationType(uint64_t &Type);
  bool parseRelocation();
  bool parseHandleField(cubin::RelocationKind Kind);
  bool parseHandleWord();
  bool parseDescriptorBlock();

  MCAsmParser &Parser;
  NameTable &Names;
  DirectiveHost &Host;
  ExpansionGuard &Guard;

  /// The statement at hand: where it starts and ends, its directive in lower
  /// case, and the linkage before that.
  SMLoc Start, End;
  std::string Directive;
  std::optional<uint8_t> Binding;
  bool IsExternal = false;

  /// The names of variables that are not symbols of the same name.
  StringMap<const MCExpr *> FileValues, FunctionValues;
  /// How many functions have begun inside the current one, each with an error.
  unsigned RefusedFunctions = 0;
};

} // namespace llvm::Fermi

#endif // FERMI_ASMPARSER_FERMIDIRECTIVES_H
