//===- FermiKeplerAsProduct.cpp - The value of 4x<...> --------------------===//
//
// KeplerAs hands the text between the brackets to Perl. This is the arithmetic
// that sources use there, with Perl's precedence and its exact division.
//
//===----------------------------------------------------------------------===//

#include "AsmParser/Dialects/FermiKeplerAsText.h"
#include "llvm/ADT/StringExtras.h"
#include <cmath>

using namespace llvm;
using namespace llvm::Fermi;

/// A double holds every whole number up to this.
constexpr double MaxExact = 0x1p53;

static bool isWhole(double Value) { return Value == std::floor(Value); }

namespace {

struct Operator {
  StringLiteral Text;
  unsigned Precedence;
  /// Whether both sides must be whole numbers and not negative.
  bool NeedsNaturals;
  double (*Apply)(double, double);
};

class Evaluator {
public:
  explicit Evaluator(StringRef Text) : Rest(Text) {}

  /// Reads up to the first operator that binds less than \p Precedence.
  Expected<double> parse(unsigned Precedence, unsigned Depth);
  bool consume(StringRef Text) {
    return (Rest = Rest.ltrim()).consume_front(Text);
  }

private:
  Expected<double> parsePrimary(unsigned Depth);

  StringRef Rest;
};

} // namespace

constexpr unsigned OfPower = 6;

/// `**` stands before `*`, which it starts with.
static const Operator Operators[] = {
    {"**", OfPower, false, [](double A, double B) { return std::pow(A, B); }},
    {"*", 5, false, [](double A, double B) { return A * B; }},
    {"/", 5, false,
     [](double A, double B) { return B == 0 ? HUGE_VAL : A / B; }},
    {"%", 5, true, [](double A, double B) { return std::fmod(A, B); }},
    {"+", 4, false, [](double A, double B) { return A + B; }},
    {"-", 4, false, [](double A, double B) { return A - B; }},
    {"<<", 3, true, [](double A, double B) { return A * std::exp2(B); }},
    {"&", 2, true,
     [](double A, double B) { return double(uint64_t(A) & uint64_t(B)); }},
    {"|", 1, true,
     [](double A, double B) { return double(uint64_t(A) | uint64_t(B)); }},
    {"^", 1, true,
     [](double A, double B) { return double(uint64_t(A) ^ uint64_t(B)); }},
};

Expected<double> Evaluator::parsePrimary(unsigned Depth) {
  constexpr unsigned MaxDepth = 256;
  if (Depth > MaxDepth)
    return createStringError("expressions nest more than " + Twine(MaxDepth) +
                             " deep");
  if (bool Negative = consume("-"); Negative || consume("+")) {
    Expected<double> Value = parse(OfPower, Depth + 1);
    if (Value && Negative)
      *Value = -*Value;
    return Value;
  }
  if (consume("(")) {
    Expected<double> Value = parse(0, Depth + 1);
    if (Value && !consume(")"))
      return createStringError("expected an operator or ')'");
    return Value;
  }
  if (consume("$"))
    return createStringError(
        "this assembler never runs Perl; write the variable as [+ $NAME +], "
        "and run 'KeplerAs.pl -p SOURCE OUT' first");

  StringRef Word =
      Rest.take_while([](char C) { return isAlnum(C) || C == '_'; });
  Rest = Rest.drop_front(Word.size());
  if (!Word.empty() && !isDigit(Word.front()))
    return createStringError("no <CONSTANT_MAPPING> has '" + Word + "'");
  uint64_t Value = 0;
  unsigned Radix = Word.consume_front_insensitive("0x") ? 16 : 10;
  if (Word.getAsInteger(Radix, Value) || double(Value) >= MaxExact)
    return createStringError("expected an integer of at most 53 bits");
  return double(Value);
}

Expected<double> Evaluator::parse(unsigned Precedence, unsigned Depth) {
  Expected<double> Left = parsePrimary(Depth);
  while (Left) {
    Rest = Rest.ltrim();
    const Operator *Op = find_if(
        Operators, [&](const Operator &O) { return Rest.starts_with(O.Text); });
    if (Op == std::end(Operators) || Op->Precedence < Precedence)
      break;
    Rest = Rest.drop_front(Op->Text.size());
    // Only a power groups from the right.
    Expected<double> Right =
        parse(std::min(Op->Precedence + 1, OfPower), Depth + 1);
    if (!Right)
      return Right;
    if (Op->NeedsNaturals &&
        (*Left < 0 || *Right < 0 || !isWhole(*Left) || !isWhole(*Right)))
      return createStringError("'" + Op->Text +
                               "' takes whole numbers that are not negative");
    *Left = Op->Apply(*Left, *Right);
    if (!(std::abs(*Left) < MaxExact))
      return createStringError("'" + Op->Text + "' gives no number that fits");
  }
  return Left;
}

Expected<int64_t> Fermi::evaluateKeplerAsProduct(StringRef Text) {
  StringRef Digits = Text.take_while(isDigit);
  Evaluator Inside(Text.drop_front(Digits.size() + strlen("x<")));
  Expected<double> Value = Inside.parse(0, 0);
  if (!Value)
    return Value.takeError();
  if (!Inside.consume(">"))
    return createStringError("expected an operator or '>'");
  uint32_t Factor = 0;
  if (Digits.getAsInteger(10, Factor) || std::abs(*Value * Factor) >= MaxExact)
    return createStringError("this number is too large");
  if (!isWhole(*Value * Factor))
    return createStringError("this is not a whole number");
  return int64_t(*Value * Factor);
}
