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

void CodeReader::decodeAtOffset() {
  uint64_t Slot = slotAt(alignDown(Offset, SlotSize));
  if (!isShortWord(Slot, Chip)) {
    Word = Slot;
    CurrentForm = decode(Word, Chip, Inst);
    return;
  }
  uint64_t Second = Slot >> 32;
  bool IsPair = isShortWord(Second, Chip) && decode(Second, Chip, Inst);
  if (Offset % SlotSize) {
    Word = Second;
    CurrentForm = getForm(Inst.getOpcode());
    return;
  }
  CurrentForm = IsPair ? decode(Slot, Chip, Inst) : nullptr;
  Word = CurrentForm ? uint32_t(Slot) : Slot;
  if (!CurrentForm)
    Inst = makeRawWord(Slot);
}

bool CodeReader::next() {
  Offset = NextOffset;
  if (alignDown(Offset, SlotSize) + SlotSize > Code.size())
    return false;
  if (Chip.HasControlWords && Offset % GroupSize == 0)
    enterGroup();
  decodeAtOffset();
  NextOffset = Offset + (CurrentForm ? CurrentForm->Size : SlotSize);

  Timing T;
  if (Control) {
    unsigned Index = Offset % GroupSize / SlotSize - 1;
    T.Byte = Control >> (controlShift(Chip) + 8 * Index);
    bool IsDual = T.Byte == DualByte && Index != GroupInstructions - 1;
    T.Kind = IsDual ? Timing::Dual : Timing::Exact;
  } else if (Chip.HasControlWords) {
    T.Kind = Timing::None;
  }
  T.attachTo(Inst);
  return true;
}
