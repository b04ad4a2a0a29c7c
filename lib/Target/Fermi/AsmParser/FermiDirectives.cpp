//===- FermiDirectives.cpp - The directives -------------------------------===//

#include "AsmParser/FermiDirectives.h"
#include "MCTargetDesc/FermiMCAsmInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/Support/Casting.h"

using namespace llvm;
using namespace llvm::Fermi;

/// The directives of LLVM's that have a meaning in a cubin. The others would be
/// dropped in silence, or end the process. Conditionals never come this way.
static constexpr StringLiteral GenericDirectives[] = {
    ".set",     ".equ",      ".equiv",      ".byte",   ".short",    ".2byte",
    ".value",   ".long",     ".int",        ".4byte",  ".word",     ".quad",
    ".8byte",   ".dword",    ".octa",       ".single", ".float",    ".double",
    ".ascii",   ".asciz",    ".string",     ".base64", ".sleb128",  ".uleb128",
    ".zero",    ".space",    ".skip",       ".align",  ".balign",   ".p2align",
    ".include", ".incbin",   ".macro",      ".endm",   ".endmacro", ".exitm",
    ".purgem",  ".altmacro", ".noaltmacro", ".rept",   ".rep",      ".irp",
    ".irpc",    ".endr",     ".err",        ".error",  ".warning",  ".end"};

const StringMap<DirectiveParser::Handler> &DirectiveParser::handlers() {
  using P = DirectiveParser;
  static const StringMap<Handler> Table = [] {
    StringMap<Handler> All = {
        {".container", &P::parseContainer},
        {".elfclass", &P::parseElfClass},
        {".elftype", &P::parseElfType},
        {".elfversion", &P::parseElfVersion},
        {".headerflags", &P::parseHeaderFlags},
        {".verbatim", &P::parseVerbatim},

        {".visible", &P::parseLinkage},
        {".weak", &P::parseLinkage},
        {".local", &P::parseLinkage},
        {".extern", &P::parseLinkage},
        {".global", &P::parseLinkage},
        {".globl", &P::parseBindingList},
        {".kernel", &P::parseKernel},
        {".func", &P::parseFunc},
        {".end_kernel", &P::parseEndOfFunction},
        {".end_func", &P::parseEndOfFunction},
        {".subroutine", &P::parseSubroutine},
        {".reg", &P::parseReg},
        {".registers", &P::parseRegisters},
        {".maxnreg", &P::parseMaxRegisters},
        {".nowarn", &P::parseNoWarn},
        {".barriers", &P::parseBarriers},
        {".frame", &P::parseFrame},
        {".stack", &P::parseStack},
        {".calls_indirect", &P::parseCallsIndirect},
        {".ending", &P::parseEnding},
        {".bank_size", &P::parseBankSize},
        {".here", &P::parseHere},
        {".attribute", &P::parseAttribute},
        {".no_attribute", &P::parseNoAttribute},

        {".param", &P::parseVariable},
        {".shared", &P::parseVariable},
        {".const", &P::parseVariable},
        {".texture", &P::parseHandle},
        {".sampler", &P::parseHandle},
        {".surface", &P::parseHandle},

        {".section", &P::parseSection},
        {".pushsection", &P::parseSection},
        {".text", &P::parseNamedSection},
        {".data", &P::parseNamedSection},
        {".popsection", &P::parsePopSection},
        {".previous", &P::parsePrevious},
        {".no_section", &P::parseNoSection},
        {".sectionentsize", &P::parseEntrySize},
        {".sectioninfo", &P::parseSectionResource},
        {".sectionflags", &P::parseSectionResource},
        {".type", &P::parseType},
        {".size", &P::parseSize},
        {".other", &P::parseOther},
        {".symbol_name", &P::parseSymbolName},
        {".rel", &P::parseRelocation},
        {".rela", &P::parseRelocation},
        {".fill", &P::parseFill},
        {".org", &P::parseOrigin},
        {".funblock", &P::parseDescriptorBlock},

        {".layout", &P::parseLayout},
        {".line_step", &P::parseLineStep},
    };
    for (StringRef Name : GenericDirectives)
      All[Name] = nullptr;
    return All;
  }();
  return Table;
}

DirectiveParser::DirectiveParser(MCAsmParser &Parser, NameTable &Names,
                                 ExpansionGuard &Guard, DirectiveHost &Host)
    : Parser(Parser), Names(Names), Host(Host), Guard(Guard) {
  Parser.addAliasForDirective(".word", ".4byte");
  Parser.addAliasForDirective(".dword", ".8byte");
}

ParseStatus DirectiveParser::parse(const AsmToken &ID) {
  Start = ID.getLoc();
  Directive = ID.getString().lower();
  Binding.reset();
  IsExternal = false;
  if (ParseStatus Status = Guard.checkDirective(Directive, Start);
      !Status.isNoMatch())
    return Status;

  if (Directive == ".supplied" && out().program().Supply)
    return parseSupplied();
  auto It = handlers().find(Directive);
  if (It == handlers().end())
    return refuse();
  Handler Parse = It->second;
  if (Directive == ".word" && token().is(AsmToken::LBrac))
    Parse = &DirectiveParser::parseHandleWord;
  if (!Parse)
    return ParseStatus::NoMatch;

  out().followSubtarget(Host.subtarget());
  if ((this->*Parse)())
    return ParseStatus::Failure;
  out().echo(
      StringRef(Start.getPointer(), End.getPointer() - Start.getPointer())
          .rtrim());
  return ParseStatus::Success;
}

bool DirectiveParser::refuse() {
  StringRef Nearest;
  unsigned Least = Directive.size() < 6 ? 2 : 3;
  auto Consider = [&](StringRef Name) {
    unsigned Distance = Name.edit_distance(Directive, true, Least);
    if (Distance < Least ||
        (Distance == Least && !Nearest.empty() && Name < Nearest))
      std::tie(Least, Nearest) = std::pair(Distance, Name);
  };
  for (StringRef Name : handlers().keys())
    Consider(Name);
  for (StringRef Name : {".arch", ".inst", ".unchecked"})
    Consider(Name);

  std::string Message = "'" + Directive + "' is not a directive for a cubin";
  if (is_contained({".comm", ".lcomm", ".common", ".bss"}, Directive))
    Message += "; declare a variable, as in '.global .u32 name[4]'";
  else if (Directive == ".entry")
    Message += "; did you mean '.kernel'?";
  else if (!Nearest.empty())
    Message += "; did you mean '" + Nearest.str() + "'?";
  return Parser.Error(Start, Message);
}

void DirectiveParser::onEndOfFile() {
  const FunctionDecl *Open = out().currentFunction();
  if (!Open)
    return;
  if (!Guard.hasStopped())
    Parser.Error(Open->Loc,
                 "'" + Open->symbol().getName() + "' has no " +
                     (Open->IsKernel ? "'.end_kernel'" : "'.end_func'"));
  out().endFunction();
}

//===----------------------------------------------------------------------===//
// Expressions
//===----------------------------------------------------------------------===//

ParseStatus DirectiveParser::parsePrimaryExpr(const MCExpr *&Result,
                                              SMLoc &EndLoc) {
  const AsmToken &First = token();
  if (First.is(AsmToken::Dot) && Parser.getStreamer().hasRawTextSupport()) {
    // LLVM would print an ordinary label, which can stand for a control word.
    MCSymbol *Here = context().createTempSymbol();
    out().echo(".here " + Here->getName());
    Result = MCSymbolRefExpr::create(Here, context(), First.getLoc());
    EndLoc = First.getEndLoc();
    Parser.Lex();
    return ParseStatus::Success;
  }
  if (First.isNot(AsmToken::Identifier) && First.isNot(AsmToken::Integer))
    return ParseStatus::NoMatch;
  if (*First.getEndLoc().getPointer() == '@')
    return parseSpecifier(Result, EndLoc);
  Result = FunctionValues.lookup(First.getString());
  if (!Result)
    Result = FileValues.lookup(First.getString());
  if (!Result)
    return ParseStatus::NoMatch;
  if (const auto *Name = dyn_cast<MCSymbolRefExpr>(Result))
    Result =
        MCSymbolRefExpr::create(&Name->getSymbol(), context(), First.getLoc());
  EndLoc = First.getEndLoc();
  Parser.Lex();
  return ParseStatus::Success;
}

bool DirectiveParser::parseSpecifier(const MCExpr *&Result, SMLoc &EndLoc) {
  SMLoc Loc = token().getLoc();
  StringRef Head = token().getString();
  Parser.Lex();
  Parser.Lex();
  Specifier Kind = S_None;
  if (Head == "index")
    Kind = S_Index;
  else if (Head == "str_index")
    Kind = S_StringIndex;
  else if (Head == "32" && consumeWord("lo"))
    Kind = S_Lo;
  else if (Head == "32" && consumeWord("hi"))
    Kind = S_Hi;
  else if (Head == "fun" &&
           (consumeWord("R_CUDA_G32") || consumeWord("R_CUDA_G64")))
    Kind = S_Generic;
  else if (Head != "fun" || !consumeWord("fdesc"))
    return Parser.Error(Loc, "expected 32@lo, 32@hi, index@ or str_index@");
  if (Parser.parseToken(AsmToken::LParen, "expected '('"))
    return true;

  if (Kind == S_StringIndex && token().getString() == "\"\"") {
    Result = MCConstantExpr::create(0, context());
    Kind = S_None;
    Parser.Lex();
  } else if (Kind < S_Index) {
    if (Parser.parseExpression(Result))
      return true;
    if (isa<MCSpecifierExpr>(Result))
      return Parser.Error(Result->getLoc(), "expected an address");
  } else {
    SMLoc NameLoc = token().getLoc();
    MCSymbol *Symbol = nullptr;
    if (parseSymbol(Symbol))
      return true;
    Result = MCSymbolRefExpr::create(Symbol, context(), NameLoc);
  }
  // `fun@fdesc(k)` is k, since a kernel's address is always its descriptor's.
  if (Kind != S_None)
    Result = MCSpecifierExpr::create(Result, Kind, context(), Loc);
  EndLoc = token().getEndLoc();
  return Parser.parseRParen();
}

//===----------------------------------------------------------------------===//
// Pieces of statements
//===----------------------------------------------------------------------===//

bool DirectiveParser::parseEnd() {
  End = token().getLoc();
  return Parser.parseEOL("expected the end of the statement");
}

bool DirectiveParser::report(Error E) {
  return E && Parser.Error(Start, toString(std::move(E)));
}

bool DirectiveParser::parseNumber(uint64_t &Number, uint64_t Max,
                                  const Twine &What) {
  SMLoc Loc = token().getLoc();
  int64_t Value = 0;
  if (token().is(AsmToken::EndOfStatement))
    return Parser.TokError("expected " + What);
  if (Parser.parseAbsoluteExpression(Value))
    return true;
  Number = Value;
  return Number > Max &&
         Parser.Error(Loc, What + " must be from 0 to " + Twine(Max));
}

bool DirectiveParser::parseName(std::string &Name) {
  SMLoc Loc = token().getLoc();
  StringRef Plain;
  if (token().is(AsmToken::String)) {
    if (Parser.parseEscapedString(Name))
      return true;
  } else if (!Parser.parseIdentifier(Plain)) {
    Name = Plain;
  }
  if (Name.empty() || StringRef(Name).contains('\0'))
    return Parser.Error(Loc, "expected a name");
  return false;
}

bool DirectiveParser::parseSymbol(MCSymbol *&Symbol) {
  SMLoc Loc = token().getLoc();
  StringRef Name;
  if (Parser.parseIdentifier(Name) || Name.empty() || Name.contains('\0'))
    return Parser.Error(Loc, "expected a name");
  Symbol = context().parseSymbol(Name);
  return false;
}

/// A string for `.strtab`, which lives as long as the program.
bool DirectiveParser::parseText(StringRef &Text) {
  SMLoc Loc = token().getLoc();
  std::string Bytes;
  if (token().isNot(AsmToken::String))
    return Parser.TokError("expected a string in double quotes");
  if (Parser.parseEscapedString(Bytes))
    return true;
  Text = StringRef(Bytes).copy(out().program().Strings);
  return Text.contains('\0') && Parser.Error(Loc, "a name cannot hold a NUL");
}

bool DirectiveParser::consumeWord(StringRef Word) {
  if (token().isNot(AsmToken::Identifier) ||
      !token().getString().equals_insensitive(Word))
    return false;
  Parser.Lex();
  return true;
}

/// WORD, @WORD or @"WORD". The string can hold several, which are combined.
bool DirectiveParser::parseKeyword(uint64_t &Value,
                                   ArrayRef<Keyword> Keywords) {
  Parser.parseOptionalToken(AsmToken::At);
  SmallVector<StringRef, 2> Words;
  SplitString(token().is(AsmToken::String) ? token().getStringContents()
                                           : token().getString(),
              Words);
  if (Words.empty())
    Words.emplace_back();
  Value = 0;
  for (StringRef Word : Words) {
    const Keyword *Found = find_if(Keywords, [&](const Keyword &K) {
      return Word.equals_insensitive(K.Text);
    });
    if (Found != Keywords.end()) {
      Value |= Found->Value;
      continue;
    }
    std::string List;
    for (const Keyword &K : Keywords.drop_back())
      List += (K.Text + (&K + 2 == Keywords.end() ? " or " : ", ")).str();
    return Parser.TokError("expected " + List + Keywords.back().Text);
  }
  Parser.Lex();
  return false;
}

bool DirectiveParser::parseKeywordOrNumber(uint64_t &Value,
                                           ArrayRef<Keyword> Keywords,
                                           uint64_t Max) {
  Parser.parseOptionalToken(AsmToken::At);
  if (token().is(AsmToken::Integer))
    return parseNumber(Value, Max, "this number");
  return parseKeyword(Value, Keywords);
}
