//===- FermiExpansionGuard.cpp - Limits on macros and includes ------------===//

#include "AsmParser/FermiExpansionGuard.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCParser/AsmLexer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"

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

ParseStatus ExpansionGuard::stop(SMLoc Loc, const Twine &Message) {
  Parser.printError(Loc, Message);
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
    Open.push_back(New);
  }
  auto Holds = [&](const MemoryBuffer *Buffer) {
    return Loc.getPointer() >= Buffer->getBufferStart() &&
           Loc.getPointer() < Buffer->getBufferEnd();
  };
  while (!Open.empty() && !Holds(Open.back()))
    Open.pop_back();
  if (Open.empty())
    Open.push_back(
        Sources.getMemoryBuffer(Sources.FindBufferContainingLoc(Loc)));
}

ParseStatus ExpansionGuard::check(StringRef Directive, SMLoc Loc) {
  followBuffers(Loc);
  if (Produced > MaxText)
    return stop(Loc, TooMuchText);
  if (is_contained({".endr", ".endm", ".endmacro", ".exitm"}, Directive)) {
    if (Open.back()->getBufferIdentifier() == Instantiation)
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

/// How often the repetition whose operands \p Lexer is at repeats. It is 1 if
/// that takes more than a look.
static uint64_t readCount(AsmLexer &Lexer, StringRef Directive) {
  SmallVector<AsmToken> Operands;
  for (; Lexer.isNot(AsmToken::EndOfStatement) && Lexer.isNot(AsmToken::Eof);
       Lexer.Lex())
    Operands.push_back(Lexer.getTok());
  if (Operands.empty())
    return 1;
  if (Directive == ".irpc")
    return Operands.back().getString().size();
  if (Directive == ".irp")
    return count_if(Operands,
                    [](const AsmToken &T) { return T.is(AsmToken::Comma); });
  bool IsNumber = Operands.size() == 1 && Operands[0].is(AsmToken::Integer);
  return IsNumber ? Operands[0].getIntVal() : 1;
}

/// The text that one pass over the body at \p Lexer makes, with that of the
/// repetitions in it which are sure to happen.
static uint64_t measureBody(AsmLexer &Lexer) {
  struct Level {
    const char *Start;
    uint64_t Count;
    uint64_t Nested = 0;
  };
  SmallVector<Level> Levels = {{Lexer.getLoc().getPointer(), 1}};
  // After one of these, what follows may be skipped.
  bool IsSure = true;
  while (Lexer.isNot(AsmToken::Eof)) {
    const char *At = Lexer.getLoc().getPointer();
    StringRef Name = Lexer.getTok().getString();
    if (Name == ".endr") {
      Level Done = Levels.pop_back_val();
      uint64_t Text = SaturatingMultiply(
          SaturatingAdd<uint64_t>(At - Done.Start, Done.Nested), Done.Count);
      if (Levels.empty())
        return Text;
      Levels.back().Nested =
          SaturatingAdd(Levels.back().Nested, Text, BufferOverhead);
    } else if (isRepetition(Name)) {
      Lexer.Lex();
      uint64_t Count = readCount(Lexer, Name);
      Levels.push_back({Lexer.getLoc().getPointer(), IsSure ? Count : 0});
    } else if (Name.starts_with(".if") || Name == ".macro" || Name == ".end" ||
               Name == ".exitm") {
      IsSure = false;
    }
    while (Lexer.isNot(AsmToken::EndOfStatement) && Lexer.isNot(AsmToken::Eof))
      Lexer.Lex();
    do
      Lexer.Lex();
    while (Lexer.is(AsmToken::Comment));
  }
  return 0;
}

ParseStatus ExpansionGuard::checkRepetition(StringRef Directive, SMLoc Loc) {
  AsmLexer Ahead(*Parser.getContext().getAsmInfo());
  Ahead.setBuffer(Open.back()->getBuffer(), Loc.getPointer());
  Ahead.Lex();
  Ahead.Lex();
  uint64_t Count = readCount(Ahead, Directive);
  if (Directive.starts_with(".rep")) {
    // LLVM gets the count back as one token.
    StringRef First = Parser.getTok().getString();
    int64_t Value = 0;
    if (Parser.parseAbsoluteExpression(Value))
      return ParseStatus::Failure;
    Parser.getLexer().UnLex(AsmToken(AsmToken::Integer, First, Value));
    Count = std::max<int64_t>(Value, 0);
  }
  // Even an empty body takes time.
  uint64_t Body = std::max<uint64_t>(measureBody(Ahead), 1);
  if (SaturatingMultiplyAdd(Count, Body, Produced) > MaxText)
    return stop(Loc, TooMuchText);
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
