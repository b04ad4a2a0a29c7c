//===- FermiExpansionGuard.cpp - Limits on macros and includes ------------===//

#include "AsmParser/FermiExpansionGuard.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCParser/AsmLexer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::Fermi;

static constexpr uint64_t MaxText = uint64_t(1) << 30;
static constexpr unsigned MaxDepth = 256;
/// About what LLVM keeps of each expansion besides its text.
static constexpr uint64_t BufferOverhead = 256;
/// What LLVM calls the buffer of a macro or a repetition.
static constexpr StringLiteral Instantiation = "<instantiation>";
static constexpr StringLiteral TooMuchText =
    "macros, repetition and includes pass the limit of 1 GiB of text";

static bool isRepetition(StringRef Directive) {
  return is_contained({".rept", ".rep", ".irp", ".irpc"}, Directive);
}

ExpansionGuard::ExpansionGuard(MCAsmParser &Parser) : Parser(Parser) {
  SourceMgr &Sources = Parser.getSourceManager();
  NextHandler = Sources.getDiagHandler();
  NextContext = Sources.getDiagContext();
  Sources.setDiagHandler(
      [](const SMDiagnostic &Message, void *Context) {
        auto &Self = *static_cast<ExpansionGuard *>(Context);
        Self.MacrosRanAway |=
            Message.getMessage().starts_with("macros cannot be nested");
        Self.NextHandler(Message, Self.NextContext);
      },
      this);
}

void ExpansionGuard::finish() {
  Parser.getSourceManager().setDiagHandler(NextHandler, NextContext);
}

ParseStatus ExpansionGuard::stop(SMLoc Loc, const Twine &Message) {
  Parser.printError(Loc, Message);
  return skipTheRest();
}

ParseStatus ExpansionGuard::skipTheRest() {
  // As `.end` does. Going on would repeat the error at every level.
  AsmLexer &Lexer = Parser.getLexer();
  while (Lexer.isNot(AsmToken::Eof))
    Lexer.Lex();
  Stopped = true;
  return ParseStatus::Success;
}

void ExpansionGuard::followBuffers(SMLoc Loc) {
  const SourceMgr &Sources = Parser.getSourceManager();
  while (BuffersSeen != Sources.getNumBuffers()) {
    const MemoryBuffer *New = Sources.getMemoryBuffer(++BuffersSeen);
    // The main file may be there twice, as read and as cleaned up.
    if (New->getBufferIdentifier() == Instantiation ||
        Sources.getParentIncludeLoc(BuffersSeen).isValid())
      Produced += New->getBufferSize() + BufferOverhead;
    Open.push_back({New, std::exchange(NextPasses, 1)});
  }
  NextPasses = 1;
  auto Holds = [&](const Level &L) {
    return Loc.getPointer() >= L.Buffer->getBufferStart() &&
           Loc.getPointer() < L.Buffer->getBufferEnd();
  };
  while (!Open.empty() && !Holds(Open.back()))
    Open.pop_back();
  if (Open.empty())
    Open.push_back(
        {Sources.getMemoryBuffer(Sources.FindBufferContainingLoc(Loc)), 1});
}

ParseStatus ExpansionGuard::check(StringRef Directive, SMLoc Loc) {
  if (MacrosRanAway)
    return skipTheRest();
  followBuffers(Loc);
  if (Produced > MaxText)
    return stop(Loc, TooMuchText);
  if (is_contained({".endr", ".endm", ".endmacro", ".exitm"}, Directive)) {
    if (Open.back().Buffer->getBufferIdentifier() == Instantiation)
      Open.pop_back();
    return ParseStatus::NoMatch;
  }
  if (Directive == ".incbin")
    return checkFile(Loc);
  if (Directive != ".include" && !isRepetition(Directive))
    return ParseStatus::NoMatch;
  if (Open.size() > MaxDepth)
    return stop(Loc, "includes and repetitions pass the limit of " +
                         Twine(MaxDepth) +
                         " levels; does a file include itself?");
  return Directive == ".include" ? checkFile(Loc)
                                 : checkRepetition(Directive, Loc);
}

static bool atEndOfStatement(const AsmLexer &Lexer) {
  return Lexer.is(AsmToken::EndOfStatement) || Lexer.is(AsmToken::Eof);
}

/// At least how many values the `.irp` or `.irpc` at \p Lexer has.
static uint64_t countValues(AsmLexer &Lexer, StringRef Directive) {
  uint64_t Commas = 0, LastLength = 0;
  for (; !atEndOfStatement(Lexer); Lexer.Lex()) {
    Commas += Lexer.is(AsmToken::Comma);
    LastLength = Lexer.getTok().getString().trim('"').size();
  }
  return Directive == ".irpc" ? LastLength : Commas;
}

namespace {
struct Body {
  uint64_t Size = 0;
  /// Whether every pass over it expands to as much as the first.
  bool IsUniform = true;
};
} // namespace

/// The body of the repetition whose first line \p Lexer is at the end of.
static Body readBody(AsmLexer &Lexer) {
  Body Found;
  const char *Start = Lexer.getLoc().getPointer();
  for (unsigned Depth = 1; Depth && Lexer.isNot(AsmToken::Eof);) {
    do
      Lexer.Lex();
    while (Lexer.is(AsmToken::Comment));
    StringRef Name = Lexer.getTok().getString();
    Found.Size = Name.data() - Start;
    bool Repeats = isRepetition(Name);
    Depth += Repeats - (Name == ".endr");
    if (Name.starts_with(".if") || Name.starts_with(".equ") ||
        is_contained({".set", ".end", ".exitm", ".include"}, Name))
      Found.IsUniform = false;
    for (; !atEndOfStatement(Lexer); Lexer.Lex())
      if (Repeats && Lexer.is(AsmToken::BackSlash))
        Found.IsUniform = false;
  }
  return Found;
}

ParseStatus ExpansionGuard::checkRepetition(StringRef Directive, SMLoc Loc) {
  AsmLexer Ahead(*Parser.getContext().getAsmInfo());
  Ahead.setBuffer(Open.back().Buffer->getBuffer(), Loc.getPointer());
  Ahead.Lex();
  uint64_t Count = countValues(Ahead, Directive);
  if (Directive.starts_with(".rep")) {
    // LLVM gets the count back as one token.
    StringRef First = Parser.getTok().getString();
    int64_t Value = 0;
    if (Parser.parseAbsoluteExpression(Value))
      return ParseStatus::Failure;
    Parser.getLexer().UnLex(AsmToken(AsmToken::Integer, First, Value));
    Count = std::max<int64_t>(Value, 0);
  }
  // The repetitions around this one show at once what it will all come to.
  Body Text = readBody(Ahead);
  uint64_t Passes = SaturatingMultiply(Count, Open.back().Passes);
  if (SaturatingMultiplyAdd(Count, Text.Size, Produced) > MaxText ||
      SaturatingMultiply(Passes, Text.Size) > MaxText)
    return stop(Loc, TooMuchText);
  NextPasses = Text.IsUniform ? Passes : 1;
  return ParseStatus::NoMatch;
}

ParseStatus ExpansionGuard::checkFile(SMLoc Loc) {
  AsmToken Quoted = Parser.getTok();
  std::string Name;
  if (Quoted.isNot(AsmToken::String))
    return ParseStatus::NoMatch;
  if (Parser.parseEscapedString(Name))
    return ParseStatus::Failure;
  Parser.getLexer().UnLex(Quoted);

  SmallVector<StringRef> Folders = {""};
  append_range(Folders, Parser.getSourceManager().getIncludeDirs());
  for (StringRef Folder : Folders) {
    SmallString<128> Path = Folder;
    sys::path::append(Path, Name);
    sys::fs::file_status Status;
    if (sys::fs::status(Path, Status) || is_directory(Status))
      continue;
    if (!is_regular_file(Status))
      return Parser.Error(Quoted.getLoc(),
                          "'" + Name + "' is not a regular file");
    if (Status.getSize() > MaxText - Produced)
      return stop(Loc, TooMuchText);
    break;
  }
  return ParseStatus::NoMatch;
}
