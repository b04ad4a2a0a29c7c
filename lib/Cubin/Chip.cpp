//===- Chip.cpp - The six chips and their limits --------------------------===//

#include "Cubin/Chip.h"

using namespace llvm;
using namespace llvm::cubin;

static constexpr Chip Chips[] = {
    {"sm_20", 20, Encoding::GF100, false, 63, 0x20},
    {"sm_21", 21, Encoding::GF100, false, 63, 0x20},
    {"sm_30", 30, Encoding::GF100, true, 63, 0x140},
    {"sm_32", 32, Encoding::GK110, true, 255, 0x140},
    {"sm_35", 35, Encoding::GK110, true, 255, 0x140},
    {"sm_37", 37, Encoding::GK110, true, 255, 0x140},
};

unsigned Chip::index() const { return this - Chips; }

ArrayRef<Chip> cubin::chips() { return Chips; }

const Chip *cubin::findChip(StringRef Name) {
  for (const Chip &C : Chips)
    if (C.Name.equals_insensitive(Name))
      return &C;
  return nullptr;
}

const Chip *cubin::findChip(unsigned SM) {
  for (const Chip &C : Chips)
    if (C.SM == SM)
      return &C;
  return nullptr;
}
