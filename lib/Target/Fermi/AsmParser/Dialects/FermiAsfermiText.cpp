//===- FermiAsfermiText.cpp - Words and numbers of asfermi ----------------===//

#include "AsmParser/Dialects/FermiAsfermiText.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::Fermi;

static bool startsComment(const char *At) {
  return At[0] == '/' && (At[1] == '/' || At[1] == '*');
}

StringRef Fermi::takeAsfermiWord(const char *Start) {
  const char *End = Start;
  while (*End && !isSpace(*End) && *End != ',' && *End != ';' &&
         !startsComment(End))
    ++End;
  return {Start, size_t(End - Start)};
}

/// \p Text without the blanks and block comments that it starts with.
static StringRef skipBlanks(StringRef Text) {
  while ((Text = Text.ltrim(" \t")).consume_front("/*"))
    Text = Text.substr(std::min(Text.find("*/"), Text.size()) + 2);
  return Text;
}

AsfermiSettings AsfermiSettings::scan(StringRef Source) {
  AsfermiSettings Found;
  for (bool AtStart = true; !(Source = skipBlanks(Source)).empty();) {
    if (Source.starts_with("//")) {
      Source = Source.substr(Source.find_first_of("\r\n"));
      continue;
    }
    char First = Source.front();
    Source = Source.drop_front();
    if (std::exchange(AtStart, is_contained({'\n', '\r', ';'}, First)) &&
        First == '!') {
      Source = skipBlanks(Source);
      StringRef Name = takeAsfermiWord(Source.data());
      Source = skipBlanks(Source.substr(Name.size()));
      StringRef Argument = takeAsfermiWord(Source.data());
      if (Name == "Arch")
        Found.Arch = Argument;
      else if (Name == "Machine")
        Found.Machine = Argument;
      else if (Name == "SelfDebug")
        Found.SelfDebug = Argument;
      else if (Found.FirstDeclaration.empty() &&
               (Name == "Kernel" || Name == "Constant2"))
        Found.FirstDeclaration = Name;
    }
  }
  return Found;
}

Expected<uint64_t> Fermi::parseAsfermiInteger(StringRef Text, unsigned Width) {
  StringRef Digits = Text;
  bool Negative = Digits.consume_front("-");
  if (!Negative)
    Digits.consume_front("+");
  bool IsHex = Digits.consume_front_insensitive("0x");
  if (Digits.empty() || !all_of(Digits, IsHex ? isHexDigit : isDigit))
    return createStringError("expected an integer, in decimal or as 0x1f");
  uint64_t Value = 0;
  if (Digits.getAsInteger(IsHex ? 16 : 10, Value) ||
      Value > (Negative ? uint64_t(1) << (Width - 1) : maxUIntN(Width)))
    return createStringError(Text + " does not fit " + Twine(Width) + " bits");
  return (Negative ? -Value : Value) & maxUIntN(Width);
}

Expected<uint64_t> Fermi::parseAsfermiFloat(StringRef Text, unsigned Width) {
  APFloat Value(Width == 32 ? APFloat::IEEEsingle() : APFloat::IEEEdouble());
  std::optional<APFloat::opStatus> Status = expectedToStdOptional(
      Value.convertFromString(Text, APFloat::rmNearestTiesToEven));
  if (!Status)
    return createStringError("expected a float, such as 1.5");
  if ((*Status & APFloat::opOverflow) ||
      ((*Status & APFloat::opUnderflow) && Value.isZero()))
    return createStringError(Text + " is out of range for a float of " +
                             Twine(Width) + " bits");
  return Value.bitcastToAPInt().getZExtValue();
}

bool Fermi::isTaggedConstant(StringRef Text) {
  bool IsFloat = Text.consume_front("F");
  if (!Text.consume_front("H") && !Text.consume_front("L") && !IsFloat)
    return false;
  Text = Text.ltrim("+-.");
  return !Text.empty() && isDigit(Text.front());
}

Expected<uint64_t> Fermi::parseAsfermiConstant(StringRef Text) {
  if (!isTaggedConstant(Text))
    return parseAsfermiInteger(Text, 32);
  bool IsFloat = Text.consume_front("F");
  bool IsHigh = Text.consume_front("H");
  if (!IsHigh && !Text.consume_front("L"))
    return parseAsfermiFloat(Text, 32);
  Expected<uint64_t> Whole =
      IsFloat ? parseAsfermiFloat(Text, 64) : parseAsfermiInteger(Text, 64);
  if (!Whole)
    return Whole;
  return IsHigh ? Hi_32(*Whole) : Lo_32(*Whole);
}

Expected<uint64_t> Fermi::parseAsfermiControlByte(StringRef Text) {
  if (Text.starts_with_insensitive("0x"))
    return parseAsfermiInteger(Text, 8);
  Text.consume_front("b");
  uint64_t Value = 0;
  if (std::string Digits(Text.rbegin(), Text.rend());
      StringRef(Digits).getAsInteger(2, Value) || !isUInt<8>(Value))
    return createStringError(
        "expected a byte, as 0x2f or in binary with the lowest bit first");
  return Value;
}
