//===- FermiExpansionGuard.cpp - Limits on macros and includes ------------===//

#include "AsmParser/FermiExpansionGuard.h"
#include "llvm/MC/MCContext.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::Fermi;

static constexpr uint64_t MaxText = uint64_t(1) << 30;
static constexpr unsigned MaxDepth = 256;
/// What the least expansion, and the least pass of a repetition, count as.
static constexpr uint64_t BufferOverhead = 256;
static constexpr uint64_t LeastPass = 16;
static constexpr uint64_t MaxMessageWork = uint64_t(1) << 26;
static constexpr StringLiteral Instantiation = "<instantiation>";
static constexpr StringLiteral TooMuchText =
    "macros, repetition and includes pass the limit of 1 GiB of text";

ExpansionGuard::ExpansionGuard(MCAsmParser &Parser)
    : Parser(Parser), Macros(Parser) {
  SourceMgr &Sources = Parser.getSourceManager();
  NextHandler = Sources.getDiagHandler();
  NextContext = Sources.getDiagContext();
  Sources.setDiagHandler(
      [](const SMDiagnostic &Message, void *Context) {
        static_cast<ExpansionGuard *>(Context)->noteMessage(Message);
      },
      this);
}

void ExpansionGuard::finish() {
  Parser.getSourceManager().setDiagHandler(NextHandler, NextContext);
}

void ExpansionGuard::noteMessage(const SMDiagnostic &Message) {
  MacrosRanAway |= Message.getMessage().starts_with("macros cannot be nested");
  // LLVM copies the whole line for each, and searches all expansions for it.
  constexpr uint64_t LeastWork = 128;
  MessageWork += LeastWork + Message.getLineContents().size() +
                 Parser.getSourceManager().getNumBuffers();
  NextHandler(Message, NextContext);
}

ParseStatus ExpansionGuard::stop(SMLoc Loc, const Twine &Message) {
  Parser.printError(Loc, Message);
  return skipTheRest();
}

ParseStatus ExpansionGuard::skipTheRest() {
  // As `.end` does. Going on would repeat the error at every level.
  AsmLexer &Lexer = Parser.getLexer();
  StringRef Text = Open.back().Buffer->getBuffer();
  Lexer.setBuffer(Text, Text.end());
  while (Lexer.isNot(AsmToken::Eof))
    Lexer.Lex();
  Stopped = true;
  return ParseStatus::Success;
}

void ExpansionGuard::followBuffers(SMLoc Loc) {
  const SourceMgr &Sources = Parser.getSourceManager();
  while (BuffersSeen != Sources.getNumBuffers()) {
    Next.Buffer = Sources.getMemoryBuffer(++BuffersSeen);
    if (BuffersSeen != Sources.getMainFileID())
      Produced += Next.Buffer->getBufferSize() + BufferOverhead;
    Open.push_back(std::exchange(Next, {}));
  }
  Next = {};
  auto Holds = [&](const Level &L) {
    return Loc.getPointer() >= L.Buffer->getBufferStart() &&
           Loc.getPointer() < L.Buffer->getBufferEnd();
  };
  while (!Open.empty() && !Holds(Open.back()))
    Open.pop_back();
  if (Open.empty())
    Open.emplace_back().Buffer =
        Sources.getMemoryBuffer(Sources.FindBufferContainingLoc(Loc));
}

Lookahead ExpansionGuard::lookAhead(SMLoc Loc) const {
  return {*Parser.getContext().getAsmInfo(), Open.back().Buffer->getBuffer(),
          Loc.getPointer()};
}

/// At least how often statements like the one at hand will be met.
uint64_t ExpansionGuard::countMeetings(StringRef Word) const {
  const Level &Here = Open.back();
  uint64_t InOnePass = Here.Body ? Here.Body->Statements.lookup(Word) : 0;
  return std::max<uint64_t>(SaturatingMultiply(InOnePass, Here.Passes), 1);
}

ParseStatus ExpansionGuard::checkStatement(const AsmToken &First) {
  SMLoc Loc = First.getLoc();
  followBuffers(Loc);
  if (MacrosRanAway)
    return skipTheRest();
  if (MessageWork > MaxMessageWork)
    return stop(Loc,
                "the messages pass the limit of 64 MiB; the rest is not read");
  if (Produced > MaxText)
    return stop(Loc, TooMuchText);
  if (Macros.empty() ||
      (First.isNot(AsmToken::Identifier) && First.isNot(AsmToken::String)))
    return ParseStatus::NoMatch;
  std::optional<MacroGate::Macro> Called = Macros.find(First.getIdentifier());
  return Called ? checkCall(*Called, First) : ParseStatus::NoMatch;
}

ParseStatus ExpansionGuard::checkDirective(StringRef Directive, SMLoc Loc) {
  if (is_contained({".endr", ".endm", ".endmacro", ".exitm"}, Directive)) {
    if (Open.back().Buffer->getBufferIdentifier() == Instantiation)
      Open.pop_back();
  } else if (Directive == ".macro") {
    Lookahead Ahead = lookAhead(Loc);
    Ahead.readArguments();
    Macros.define(Ahead.readBody(/*IsMacro=*/true));
  } else if (Directive == ".purgem") {
    Macros.purge();
  } else if (Directive == ".altmacro") {
    HasBareParameters = true;
  } else if (Directive == ".incbin") {
    return checkFile(Directive, Loc);
  } else if (Directive == ".include" || isRepetition(Directive)) {
    if (Open.size() > MaxDepth)
      return stop(Loc, "includes and repetitions pass the limit of " +
                           Twine(MaxDepth) +
                           " levels; does a file include itself?");
    return Directive == ".include" ? checkFile(Directive, Loc)
                                   : checkRepetition(Directive, Loc);
  }
  return ParseStatus::NoMatch;
}

/// \p Size is that of the expansion at hand without its arguments, and \p
/// LeastInAll what it and those like it will come to.
ParseStatus ExpansionGuard::checkExpansion(SMLoc Loc, Level New, uint64_t Size,
                                           uint64_t ArgumentSize,
                                           uint64_t LeastInAll) {
  uint64_t Places =
      HasBareParameters ? New.Body->Size / 2 : New.Body->Backslashes;
  if (std::max(SaturatingAdd(SaturatingMultiply(Places, ArgumentSize), Size,
                             Produced),
               LeastInAll) > MaxText)
    return stop(Loc, TooMuchText);
  New.Assigns = Open.back().Assigns || New.Body->Assigns || !Macros.empty();
  if (HasBareParameters)
    New.Passes = 1;
  Next = std::move(New);
  return ParseStatus::NoMatch;
}

ParseStatus ExpansionGuard::checkCall(const MacroGate::Macro &Called,
                                      const AsmToken &Name) {
  uint64_t ArgumentSize = lookAhead(Name.getLoc()).readArguments().Size;
  for (const MCAsmMacroParameter &Parameter : Called.Definition.Parameters)
    if (!Parameter.Value.empty())
      ArgumentSize = std::max<uint64_t>(
          ArgumentSize, Parameter.Value.back().getEndLoc().getPointer() -
                            Parameter.Value.front().getLoc().getPointer());
  uint64_t Calls = countMeetings(Name.getIdentifier());
  uint64_t Size =
      SaturatingAdd(Called.Body->Size, Called.Body->NestedSize, BufferOverhead);
  if (checkExpansion(Name.getLoc(), {nullptr, Called.Body, Calls}, Size,
                     ArgumentSize, SaturatingMultiply(Calls, Size))
          .isNoMatch())
    Macros.call(Called, Name.getIdentifier());
  return ParseStatus::Success;
}

ParseStatus ExpansionGuard::checkRepetition(StringRef Directive, SMLoc Loc) {
  Lookahead Ahead = lookAhead(Loc);
  ArgumentShape Arguments = Ahead.readArguments();
  uint64_t Count =
      Directive == ".irpc" ? Arguments.LastLength : Arguments.Commas;
  uint64_t Meetings = countMeetings(Directive);
  if (Directive.starts_with(".rep")) {
    // LLVM gets the count back as one token.
    StringRef First = Parser.getTok().getString();
    int64_t Value = 0;
    if (Parser.parseAbsoluteExpression(Value))
      return ParseStatus::Failure;
    Parser.getLexer().UnLex(AsmToken(AsmToken::Integer, First, Value));
    Count = std::max<int64_t>(Value, 0);
    Arguments.Size = 0;
    if (Arguments.NamesSymbol && Open.back().Assigns)
      Meetings = 1;
  }
  auto Body = std::make_shared<BodyShape>(Ahead.readBody(/*IsMacro=*/false));
  uint64_t Size = SaturatingMultiply(
      Count, std::max(SaturatingAdd(Body->Size, Body->NestedSize), LeastPass));
  return checkExpansion(
      Loc, {nullptr, Body, SaturatingMultiply(Count, Meetings)}, Size,
      Arguments.Size,
      SaturatingMultiply(Meetings, SaturatingAdd(Size, BufferOverhead)));
}

ParseStatus ExpansionGuard::checkFile(StringRef Directive, SMLoc Loc) {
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
    if (SaturatingAdd(Status.getSize(), Produced) > MaxText ||
        SaturatingMultiply(Status.getSize() + BufferOverhead,
                           countMeetings(Directive)) > MaxText)
      return stop(Loc, TooMuchText);
    break;
  }
  return ParseStatus::NoMatch;
}
