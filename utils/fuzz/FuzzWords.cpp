//===- FuzzWords.cpp - Fuzzes the decoder ---------------------------------===//
//
// The first byte picks the chip, and the rest is bare code.
//
//===----------------------------------------------------------------------===//

#include "Cubin/Chip.h"
#include "Properties.h"
#include "fermi/Check.h"
#include "fermi/Disassemble.h"
#include "fermi/Report.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace fermi;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  if (Size <= sizeof(uint64_t))
    return -1;
  StringRef Code(reinterpret_cast<const char *>(Data) + 1,
                 alignDown(Size - 1, sizeof(uint64_t)));
  ReadOptions Read;
  Read.BareChip = cubin::chips()[Data[0] % cubin::chips().size()].Name;

  raw_null_ostream Nowhere;
  if (Error Failure = list(Code, Nowhere, Read))
    failProperty(toString(std::move(Failure)));
  CheckOptions Check;
  Check.BareChip = Read.BareChip;
  Check.Warn = {"all"};
  require(check(Code, Check));
  if (Error Failure = reportCode(Code, Read.BareChip, Nowhere))
    failProperty(toString(std::move(Failure)));

  std::vector<uint64_t> Words =
      require(assembleWords(require(disassemble(Code, Read)).Value)).Value;
  if (StringRef(reinterpret_cast<const char *>(Words.data()),
                sizeof(uint64_t) * Words.size()) != Code)
    failProperty("the words do not come back from their source");
  return 0;
}
