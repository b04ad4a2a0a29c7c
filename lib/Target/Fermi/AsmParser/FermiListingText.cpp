//===- FermiListingText.cpp - cuobjdump's headings ------------------------===//

#include "AsmParser/FermiListingText.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace llvm::Fermi;

/// The NAME of `Function : NAME`.
static std::optional<StringRef> functionName(StringRef Line) {
  if (!Line.consume_front("Function : ") ||
      Line.find_first_of(" \t;,") != StringRef::npos)
    return std::nullopt;
  return Line;
}

static bool isRowOf(char C, StringRef Line) {
  return Line.size() > 3 && Line.find_first_not_of(C) == StringRef::npos;
}

static bool hasHeadings(StringRef Text) {
  for (StringRef Heading : {"code for sm_", "Function : "})
    for (size_t At = 0; (At = Text.find(Heading, At)) != StringRef::npos; ++At)
      if (StringRef Before = Text.take_front(At).rtrim(" \t");
          Before.empty() || Before.back() == '\n')
        return true;
  return false;
}

std::optional<std::string> Fermi::translateListing(StringRef Text) {
  if (!hasHeadings(Text))
    return std::nullopt;

  std::string Out;
  raw_string_ostream OS(Out);
  bool InFunction = false;
  // An image's preamble runs from `Fatbin elf code:` to `code for`.
  bool InPreamble = false;
  auto EndFunction = [&] {
    if (std::exchange(InFunction, false))
      OS << ".end_kernel; ";
  };
  for (StringRef Whole : split(Text, '\n')) {
    StringRef Line = Whole.trim();
    if (Line.starts_with("Fatbin ") || Line.starts_with("member ")) {
      EndFunction();
      InPreamble = true;
    } else if (Line.consume_front("code for ")) {
      EndFunction();
      InPreamble = false;
      OS << ".arch " << Line;
    } else if (std::optional<StringRef> Name = functionName(Line)) {
      EndFunction();
      InFunction = true;
      OS << ".kernel \"" << *Name << '"';
    } else if (isRowOf('.', Line)) {
      EndFunction();
    } else if (!InPreamble &&
               !(InFunction && Line.starts_with(".headerflags"))) {
      // A function's .headerflags only repeats the chip.
      OS << Whole;
    }
    OS << '\n';
  }
  EndFunction();
  return Out;
}
