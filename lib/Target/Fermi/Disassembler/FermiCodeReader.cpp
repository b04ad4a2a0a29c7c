//===- FermiCodeReader.cpp - A section's instructions ---------------------===//

#include "Disassembler/FermiCodeReader.h"
#include "MCTargetDesc/FermiControl.h"
#include "MCTargetDesc/FermiEncoding.h"
#include "MCTargetDesc/FermiMCTargetDesc.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::Fermi;

uint64_t CodeReader::slotAt(uint64_t At) const {
  return support::endian::read64le(Code.data() + At);
}

bool CodeReader::followsControlWord() const {
  return Control && Offset % GroupSize == SlotSize;
}

void CodeReader::enterGroup() {
  Control = slotAt(Offset);
  size_t Present = std::min<size_t>((Code.size() - Offset) / SlotSize - 1,
                                    GroupInstructions);
  ControlBytes Bytes = unpackControlWord(Control, Chip);
  if (isControlWord(Control, Chip) && Present &&
      all_of(drop_begin(Bytes, Present),
             [](uint8_t Byte) { return Byte == 0; }))
    Offset += SlotSize;
  else
    Control = 0;
}

void CodeReader::decodeAtOffset(function_ref<const Form *(uint64_t)> FormOf) {
  uint64_t Slot = slotAt(alignDown(Offset, SlotSize));
  uint64_t Second = Slot >> 32;
  Word = Offset % SlotSize ? Second : Slot;
  if (Offset % SlotSize || !isShortWord(Slot, Chip)) {
    CurrentForm = FormOf(Word);
    return;
  }
  bool IsPair = isShortWord(Second, Chip) && FormOf(Second);
  CurrentForm = IsPair ? FormOf(Slot) : nullptr;
  if (CurrentForm)
    Word = uint32_t(Slot);
}

bool CodeReader::next(function_ref<const Form *(uint64_t)> FormOf) {
  Offset = NextOffset;
  if (alignDown(Offset, SlotSize) + SlotSize > Code.size())
    return false;
  if (Chip.HasControlWords && Offset % GroupSize == 0)
    enterGroup();
  decodeAtOffset(FormOf);
  NextOffset = Offset + (CurrentForm ? CurrentForm->Size : SlotSize);
  return true;
}

bool CodeReader::next() {
  if (!next([&](uint64_t Bits) { return decode(Bits, Chip, Inst); }))
    return false;
  if (!CurrentForm)
    Inst = makeRawWord(Word);
  timing().attachTo(Inst);
  return true;
}

Timing CodeReader::timing() const {
  if (!Control)
    return {Chip.HasControlWords ? Timing::None : Timing::Automatic, 0};
  unsigned Index = Offset % GroupSize / SlotSize - 1;
  uint8_t Byte = Control >> (controlShift(Chip) + 8 * Index);
  bool IsDual = Byte == DualByte && Index != GroupInstructions - 1;
  return {IsDual ? Timing::Dual : Timing::Exact, Byte};
}
