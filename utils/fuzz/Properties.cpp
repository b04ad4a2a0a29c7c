//===- Properties.cpp - What the fuzzers hold to be true ------------------===//

#include "Properties.h"
#include "fermi/Check.h"
#include "fermi/Disassemble.h"

using namespace llvm;

void fermi::failProperty(const Twine &Why) {
  errs() << "property failed: " << Why << '\n';
  std::abort();
}

void fermi::exerciseCubin(StringRef Image) {
  raw_null_ostream Nowhere;
  consumeError(list(Image, Nowhere));
  consumeError(check(Image).takeError());
  auto Source = expectedToOptional(disassemble(Image));
  if (Source && require(assemble(Source->Value)).Value != Image)
    failProperty("the cubin does not come back from its source");
}
