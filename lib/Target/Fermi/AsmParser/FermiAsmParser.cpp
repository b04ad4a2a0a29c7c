//===- FermiAsmParser.cpp - The target's assembly parser ------------------===//
//
// Ties the readers of instructions and of directives to LLVM's parser.
//
//===----------------------------------------------------------------------===//

#include "AsmParser/Dialects/FermiDialect.h"
#include "AsmParser/FermiDirectives.h"
#include "AsmParser/FermiMatcher.h"
#include "AsmParser/FermiSourceText.h"
#include "AsmParser/FermiStatementParser.h"
#include "MCTargetDesc/FermiEncoding.h"
#include "MCTargetDesc/FermiMCTargetDesc.h"
#include "Streamer/FermiTargetStreamer.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace llvm::Fermi;

static Dialect dialectOf(const MCSubtargetInfo &STI) {
  if (STI.hasFeature(FeatureAsfermi))
    return Dialect::Asfermi;
  return STI.hasFeature(FeatureKeplerAs) ? Dialect::KeplerAs : Dialect::Native;
}

/// Lets one source serve several chips, as in `.if .fermi.sm < 30`.
static void publishChip(MCContext &Ctx, const cubin::Chip &Chip) {
  Ctx.getOrCreateSymbol(".fermi.sm")
      ->setVariableValue(MCConstantExpr::create(Chip.SM, Ctx));
}

namespace {

class FermiAsmParser : public MCTargetAsmParser, DialectHost {
public:
  FermiAsmParser(const MCSubtargetInfo &STI, MCAsmParser &Parser,
                 const MCInstrInfo &MII, const MCTargetOptions &Options)
      : MCTargetAsmParser(Options, STI, MII), Language(dialectOf(STI)),
        In(Parser), Statements(In, Names, Language),
        Directives(Parser, Names, *this), Includes(Parser.getSourceManager()),
        ChipIsSettled(!STI.getCPU().empty()) {
    SourceMgr &Sources = Parser.getSourceManager();
    Parser.getLexer().setBuffer(
        prepareSource(Sources, Sources.getMainFileID()));
    if (Language == Dialect::Asfermi)
      Reader = createAsfermiReader(In, *this);
    else if (Language == Dialect::KeplerAs)
      Reader = createKeplerAsReader(In, *this);
    Statements.setReader(Reader.get());
    publishChip(Parser.getContext(), getChip(STI));
  }

private:
  bool tokenIsStartOfStatement(AsmToken::TokenKind Token) override {
    // The last three start statements of the dialects.
    return is_contained({AsmToken::LBrac, AsmToken::At, AsmToken::Exclaim,
                         AsmToken::Minus, AsmToken::Less},
                        Token);
  }

  bool isLabel(AsmToken &Token) override {
    return Language != Dialect::KeplerAs &&
           !recognizeDialect(Token.getLoc().getPointer());
  }

  bool parseInstruction(ParseInstructionInfo &, StringRef, SMLoc NameLoc,
                        OperandVector &) override;

  bool matchAndEmitInstruction(SMLoc, unsigned &Opcode, OperandVector &,
                               MCStreamer &Out, uint64_t &, bool) override {
    Opcode = Inst.getOpcode();
    if (HasInstruction)
      emit(Out);
    return false;
  }

  ParseStatus parseDirective(AsmToken ID) override;
  bool parsePrimaryExpr(const MCExpr *&Expr, SMLoc &End) override;
  void doBeforeLabelEmit(MCSymbol *Label, SMLoc Loc) override {
    Directives.checkLabel(*Label, Loc);
  }
  void onBeginOfFile() override {
    if (Reader)
      Reader->onBeginOfFile();
  }
  void onEndOfFile() override {
    if (Reader)
      Reader->onEndOfFile();
    Directives.onEndOfFile();
  }

  ParseStatus tryParseRegister(MCRegister &Reg, SMLoc &Start,
                               SMLoc &End) override;
  bool parseRegister(MCRegister &Reg, SMLoc &Start, SMLoc &End) override {
    return !tryParseRegister(Reg, Start, End).isSuccess() &&
           TokError("expected a register");
  }
  void convertToMapAndConstraints(unsigned, const OperandVector &) override {}

  const MCSubtargetInfo &subtarget() const override { return getSTI(); }
  bool selectChip(const cubin::Chip &Chip, SMLoc Loc) override;

  bool readInstruction(MCInst &Result, bool IsTrial) override;

  bool parseStatement(SMLoc Start);
  bool parseTerm(const MCExpr *&Expr, SMLoc &End);
  void emitRegisterNames();
  bool refuseDialect(SMLoc Start, Dialect Found);
  bool warnOfInstruction();
  void emit(MCStreamer &Out);
  bool parseRawWord();
  bool parseOperation();
  bool resolveWord(ParsedOperand &Op);
  bool parseArch();

  Dialect Language;
  NameTable Names;
  Scanner In;
  StatementParser Statements;
  DirectiveParser Directives;
  IncludePreparer Includes;
  /// Null for the native language.
  std::unique_ptr<DialectReader> Reader;
  /// By `-mcpu`, by `.arch` or by an instruction.
  bool ChipIsSettled;
  unsigned ExpressionDepth = 0;
  /// Of the expression at hand.
  unsigned Terms = 0;
  Statement Current;
  MCInst Inst;
  /// Whether the statement at hand is an instruction, not one of a dialect.
  bool HasInstruction = false;
  bool IsFirstInstruction = true;
  /// The modifiers without bits that have had their one warning.
  StringSet<> IdleModifiers;
};

} // namespace

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

bool FermiAsmParser::resolveWord(ParsedOperand &Op) {
  if (getParser().hasPendingError())
    return true;
  const char *End = In.position();
  In.moveTo(Op.Text.data());
  bool Failed =
      Statements.parseNumber(Op.Number) ||
      (In.position() < Op.Text.end() &&
       Error(Op.Range.Start, "'" + Op.Text + "' is not a number or a name",
             Op.Range));
  In.moveTo(End);
  if (!Failed)
    Op.Kind = ParsedOperand::Expression;
  return Failed;
}

bool FermiAsmParser::parseOperation() {
  const Operation *Op = findOperation(Current.Mnemonic);
  if (!Op)
    return Error(rangeOf(Current.Mnemonic).Start,
                 describeUnknownMnemonic(Current.Mnemonic),
                 rangeOf(Current.Mnemonic));
  if (Statements.parseOperands(Current))
    return true;

  auto Resolve = [this](ParsedOperand &Word) { return resolveWord(Word); };
  MatchContext Context{getChip(getSTI()), Language,
                       getSTI().hasFeature(FeatureUnchecked), getContext(),
                       Resolve};
  if (std::optional<Mismatch> Failure =
          matchInstruction(Current, *Op, Context, Inst))
    return Failure->Message.empty() ||
           Error(Failure->Range.Start, Failure->Message, Failure->Range);
  return false;
}

bool FermiAsmParser::warnOfInstruction() {
  const Form *F = getForm(Inst.getOpcode());
  if (!F)
    return false;
  const Operation *Op = F->Op;
  if (StringRef Text = Current.ShortenedFloat; !Text.empty())
    return Warning(rangeOf(Text).Start,
                   Text + " needs more bits than this operand has; as in "
                          "asfermi, it is cut off");
  // asfermi's are only other spellings, and KeplerAs's ask for something.
  if (StringRef Text = Current.IdleModifier;
      !Text.empty() && Language == Dialect::KeplerAs &&
      IdleModifiers.insert((Op->Mnemonic + Text).str()).second)
    return Warning(rangeOf(Text).Start,
                   "Kepler's " + Op->Mnemonic + " has no '" + Text +
                       "'; as in KeplerAs, it is left out here and below");
  if (F->Grade == Grade::NamedOnly && !getSTI().hasFeature(FeatureUnchecked))
    return Warning(rangeOf(Current.Mnemonic).Start,
                   "only the name of this form of " + Op->Mnemonic +
                       " is known; nothing says what its other bits mean");
  return false;
}

void FermiAsmParser::emitRegisterNames() {
  auto Emit = [&](const ParsedOperand &Op) {
    if (Op.RegName.empty())
      return;
    std::string Name = Op.RegName.str();
    if (Op.RegIndex)
      Name += '[' + std::to_string(*Op.RegIndex) + ']';
    FermiTargetStreamer::of(getStreamer())
        .emitRegisterName(Op.Reg.getReg(), std::move(Name));
  };
  if (Current.Guard)
    Emit(*Current.Guard);
  for_each(Current.Operands, Emit);
}

bool FermiAsmParser::parseRawWord() {
  if (Current.Guard || Current.ExtraBits || !Current.Modifiers.empty())
    return Error(Current.Start,
                 ".inst takes a whole word, and no guard, modifier or bits");
  In.peek();
  SMLoc Loc = In.loc();
  MCOperand Word;
  if (Statements.parseNumber(Word))
    return true;
  if (!Word.isImm())
    return Error(Loc, "expected a number that is known at this point");
  if (!In.atEnd())
    return In.error("expected the end of the instruction");
  Inst = makeRawWord(Word.getImm());
  Inst.setLoc(Current.Start);
  Current.Timing.attachTo(Inst);
  std::optional<Violation> Found = Fermi::check(Inst, getChip(getSTI()));
  return Found && Error(Current.Start, Found->Message);
}

bool FermiAsmParser::readInstruction(MCInst &Result, bool IsTrial) {
  Terms = 0;
  ChipIsSettled = true;
  if (Statements.parseHead(Current) ||
      (Current.Mnemonic.equals_insensitive(".inst") ? parseRawWord()
                                                    : parseOperation()))
    return true;
  if (&Result != &Inst)
    Result = Inst;
  return !IsTrial && warnOfInstruction();
}

bool FermiAsmParser::parseStatement(SMLoc Start) {
  In.moveTo(Start.getPointer());
  bool Failed = readInstruction(Inst, /*IsTrial=*/false);
  In.finishStatement();
  return Failed;
}

/// Skips the rest of the file, in which nearly every line would be an error.
bool FermiAsmParser::refuseDialect(SMLoc Start, Dialect Found) {
  // The function's end is among what is skipped.
  const SourceMgr &Sources = getParser().getSourceManager();
  if (Sources.FindBufferContainingLoc(Start) == Sources.getMainFileID())
    endKernel(getStreamer());
  In.moveTo(In.buffer().end());
  In.finishStatement();
  return Error(Start, describeWrongDialect(Found));
}

bool FermiAsmParser::parseInstruction(ParseInstructionInfo &, StringRef,
                                      SMLoc NameLoc, OperandVector &) {
  const char *Start = NameLoc.getPointer();
  In.moveTo(Start);
  HasInstruction = false;
  if (std::optional<Dialect> Found = recognizeDialect(Start);
      Found && Found != Language)
    return refuseDialect(NameLoc, *Found);
  if (ParseStatus Status =
          Reader ? Reader->parseStatement() : ParseStatus::NoMatch;
      !Status.isNoMatch())
    return Status.isFailure();
  // Some of their lines are valid here too, with another meaning.
  if (std::exchange(IsFirstInstruction, false) && !Reader &&
      isInOldListing(In.buffer(), Start))
    Warning(NameLoc,
            "this looks like a listing of CUDA 4, whose spelling needs "
            "-fermi-dialect=asfermi");
  HasInstruction = true;
  return parseStatement(NameLoc);
}

void FermiAsmParser::emit(MCStreamer &Out) {
  if (Reader)
    Reader->noteInstruction(Inst);
  if (FermiTargetStreamer::of(Out).program().KeepsRegisterNames)
    emitRegisterNames();
  Out.emitInstruction(Inst, getSTI());
}

//===----------------------------------------------------------------------===//
// Expressions
//===----------------------------------------------------------------------===//

/// LLVM evaluates an expression by recursion, and with the host's own shifts
/// and divisions. The right side of those is always one primary, so what would
/// overflow the stack or the processor can be caught here.
bool FermiAsmParser::parsePrimaryExpr(const MCExpr *&Expr, SMLoc &End) {
  constexpr unsigned MaxTerms = 4096;
  SMLoc Loc = getTok().getLoc();
  const char *Before = Loc.getPointer() - 1;
  while (*Before == ' ' || *Before == '\t')
    --Before;
  // No statement starts with an operator, so something stands before one.
  bool FollowsOperator = StringRef("+-*/%&|^<>!=").contains(*Before);
  StringRef Operator = FollowsOperator ? StringRef(Before - 1, 2) : "";
  bool FollowsAssignment =
      *Before == '=' && !StringRef("=!<>").contains(Before[-1]);
  if (!ExpressionDepth && (!FollowsOperator || FollowsAssignment))
    Terms = 0;
  if (++Terms > MaxTerms)
    return TokError("an expression can have at most " + Twine(MaxTerms) +
                    " terms");
  if (parseTerm(Expr, End))
    return true;

  bool Shifts = Operator == "<<" || Operator == ">>";
  bool Divides = (*Before == '/' && Operator != "*/") || *Before == '%';
  int64_t Value = 0;
  if ((!Shifts && !Divides) || !Expr->evaluateAsAbsolute(Value))
    return false;
  if (Shifts)
    return uint64_t(Value) > 63 && Error(Loc, "a shift must be from 0 to 63");
  if (Value == 0 && *Before == '/')
    return Error(Loc, "division by zero");
  return Value == -1 &&
         Error(Loc, "dividing by -1 can overflow; negate instead");
}

bool FermiAsmParser::parseTerm(const MCExpr *&Expr, SMLoc &End) {
  constexpr unsigned MaxDepth = 256;
  SaveAndRestore Depth(ExpressionDepth, ExpressionDepth + 1);
  if (ExpressionDepth > MaxDepth)
    return TokError("expressions nest more than " + Twine(MaxDepth) + " deep");

  // nvdisasm writes `(expression), and LLVM has no token for the backquote.
  if (getTok().is(AsmToken::Error) && getTok().getString() == "`")
    getLexer().Lex();

  // LLVM would read these without coming back here.
  using Unary = const MCUnaryExpr *(*)(const MCExpr *, MCContext &, SMLoc);
  for (auto [Token, Create] : {std::pair<AsmToken::TokenKind, Unary>(
                                   AsmToken::Minus, MCUnaryExpr::createMinus),
                               {AsmToken::Plus, MCUnaryExpr::createPlus},
                               {AsmToken::Tilde, MCUnaryExpr::createNot},
                               {AsmToken::Exclaim, MCUnaryExpr::createLNot}}) {
    SMLoc Loc = getTok().getLoc();
    if (!parseOptionalToken(Token))
      continue;
    if (parsePrimaryExpr(Expr, End))
      return true;
    Expr = Create(Expr, getContext(), Loc);
    return false;
  }

  // LLVM would take the bits of a double for its value.
  if (getTok().is(AsmToken::Real))
    return TokError("expected an integer; an expression cannot hold a float");
  if (getTok().is(AsmToken::Identifier)) {
    StringRef Name = getTok().getIdentifier();
    const NameBinding *Binding = Names.find(Name);
    if (parseRegisterName(Name) ||
        (Binding && Binding->Kind != NameBinding::Constant))
      return TokError(
          "'" + Name +
          "' is a register or a parameter, and cannot be in an expression");
  }
  ParseStatus Status = Directives.parsePrimaryExpr(Expr, End);
  return Status.isNoMatch() ? MCTargetAsmParser::parsePrimaryExpr(Expr, End)
                            : Status.isFailure();
}

ParseStatus FermiAsmParser::tryParseRegister(MCRegister &Reg, SMLoc &Start,
                                             SMLoc &End) {
  Start = getTok().getLoc();
  End = getTok().getEndLoc();
  Reg = parseRegisterName(getTok().getString()).value_or(MCRegister());
  if (!Reg)
    return ParseStatus::NoMatch;
  Lex();
  return ParseStatus::Success;
}

//===----------------------------------------------------------------------===//
// Directives
//===----------------------------------------------------------------------===//

bool FermiAsmParser::selectChip(const cubin::Chip &Chip, SMLoc Loc) {
  const cubin::Chip &Before = getChip(getSTI());
  if (ChipIsSettled && &Chip != &Before)
    return Error(Loc, Chip.Name + " contradicts " + Before.Name +
                          ", which -mcpu or an earlier line has chosen; a file "
                          "is for one chip");
  if (!std::exchange(ChipIsSettled, true))
    setChip(copySTI(), Chip);
  publishChip(getContext(), Chip);
  FermiTargetStreamer::of(getStreamer()).emitArch(Chip);
  return false;
}

bool FermiAsmParser::parseArch() {
  SMLoc Loc = getTok().getLoc();
  const cubin::Chip *Chip = cubin::findChip(getTok().getString());
  if (!Chip)
    return TokError("expected sm_20, sm_21, sm_30, sm_32, sm_35 or sm_37");
  Lex();
  return parseEOL() || selectChip(*Chip, Loc);
}

ParseStatus FermiAsmParser::parseDirective(AsmToken ID) {
  Terms = 0;
  StringRef Name = ID.getString();
  Includes.setEnabled(!Name.equals_insensitive(".incbin"));
  if (Name.equals_insensitive(".inst")) {
    if (parseStatement(ID.getLoc()))
      return ParseStatus::Failure;
    emit(getStreamer());
    return ParseStatus::Success;
  }
  if (Name.equals_insensitive(".arch"))
    return parseArch();
  if (Name.equals_insensitive(".unchecked")) {
    if (!getSTI().hasFeature(FeatureUnchecked))
      copySTI().ToggleFeature(FeatureUnchecked);
    FermiTargetStreamer::of(getStreamer()).emitUnchecked();
    return parseEOL();
  }
  return Directives.parse(ID);
}

extern "C" void LLVMInitializeFermiAsmParser() {
  RegisterMCAsmParser<FermiAsmParser> Registration(getTheFermiTarget());
}
