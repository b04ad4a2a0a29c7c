//===- FermiTextLimits.cpp - Texts that LLVM must not be given ------------===//

#include "AsmParser/FermiTextLimits.h"
#include "AsmParser/FermiLookahead.h"
#include "AsmParser/FermiScanner.h"
#include "MCTargetDesc/FermiMCAsmInfo.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace llvm::Fermi;

/// What stands before \p Place on its line.
static StringRef lineBefore(StringRef Text, const char *Place) {
  StringRef Before = Text.take_front(Place - Text.begin());
  return Before.substr(Before.rfind('\n') + 1);
}

/// LLVM's lexer would pass over a hole of NULs in silence, and by recursion.
/// One in a line comment does no harm, and nor does a C string's last.
static const char *findNUL(StringRef Text) {
  for (size_t At = 0; (At = Text.find('\0', At)) < Text.size();
       At = Text.find('\n', At))
    if (At + 1 != Text.size() &&
        !lineBefore(Text, Text.data() + At).contains("//"))
      return Text.data() + At;
  return nullptr;
}

/// A number of thousands of digits, for which LLVM's lexer would take time by
/// their square.
static const char *findLongNumber(StringRef Text) {
  constexpr size_t MaxDigits = 4096;
  for (size_t At = 0; At + MaxDigits / 2 < Text.size(); At += MaxDigits / 2) {
    StringRef Digits = Text.substr(At).take_while(isHexDigit);
    if (Digits.size() < MaxDigits / 2)
      continue;
    const char *Start = Digits.begin();
    while (Start != Text.begin() &&
           (Scanner::isNameChar(Start[-1]) || Start[-1] == '.'))
      --Start;
    StringRef Line = lineBefore(Text, Start);
    bool IsText = Line.count('"') % 2 || Line.contains("//");
    if (isDigit(Start[*Start == '.']) && !IsText &&
        size_t(Digits.end() - Start) > MaxDigits)
      return Start;
    At += Digits.size();
  }
  return nullptr;
}

static const char *findDeepConditional(StringRef Text) {
  constexpr unsigned MaxDepth = 256;
  size_t At = 0;
  for (unsigned Count = 0; Count <= MaxDepth; ++Count, ++At)
    if (At = std::string_view(Text).find(".if", At); At == StringRef::npos)
      return nullptr;
  return Lookahead(FermiMCAsmInfo(Triple()), Text, Text.begin())
      .findDeepConditional(MaxDepth);
}

std::optional<std::string> Fermi::refuseText(StringRef Text) {
  auto Say = [&](const char *Place, StringRef Message) {
    return std::string(std::count(Text.begin(), Place, '\n'), '\n') +
           ".error \"" + Message.str() + "\"\n";
  };
  if (const char *Place = findNUL(Text))
    return Say(Place, "this line has a NUL; expected a text file");
  if (const char *Place = findLongNumber(Text))
    return Say(Place, "a number passes the limit of 4096 digits");
  if (const char *Place = findDeepConditional(Text))
    return Say(Place, "conditionals pass the limit of 256 levels");
  return std::nullopt;
}
