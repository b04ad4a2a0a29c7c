//===- FuzzFatBinary.cpp - Fuzzes the reader of fat binaries --------------===//

#include "Cubin/FatBinary.h"

using namespace llvm;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  StringRef File(reinterpret_cast<const char *>(Data), Size);
  if (auto Entries = expectedToOptional(cubin::findFatEntries(File)))
    for (const cubin::FatEntry &Entry : *Entries)
      consumeError(cubin::unpack(Entry).takeError());
  return 0;
}
