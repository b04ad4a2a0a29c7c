//===- FuzzSource.cpp - Fuzzes the assembler in one dialect ---------------===//

#include "Properties.h"
#include "fermi/Assemble.h"

using namespace llvm;
using namespace fermi;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  AssembleOptions Options;
  Options.Dialect = Dialect::DIALECT;
  Options.ReadsFiles = false;
  auto Cubin = expectedToOptional(
      assemble({reinterpret_cast<const char *>(Data), Size}, Options));

  // A few bytes can rightly make a large cubin, which would only cost time.
  constexpr size_t MaxSize = size_t(1) << 16;
  if (Cubin && Cubin->Value.size() <= MaxSize)
    exerciseCubin(Cubin->Value);
  return 0;
}
