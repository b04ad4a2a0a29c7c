//===- FermiCodeReader.h - A section's instructions -----------------------===//

#ifndef FERMI_DISASSEMBLER_FERMICODEREADER_H
#define FERMI_DISASSEMBLER_FERMICODEREADER_H

#include "MCTargetDesc/FermiControl.h"
#include "MCTargetDesc/FermiForms.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/MC/MCInst.h"

namespace llvm::Fermi {

/// Walks code from its start, and folds control words into the instructions.
///
/// Each instruction has its Timing attached: Dual or Exact for a control byte,
/// and None in a group without a control word. A control word that the
/// instructions could not give back, as where it has bytes for instructions
/// that are missing, comes as a RawWord. So does a slot in which one of two
/// 32-bit instructions is unknown.
class CodeReader {
public:
  CodeReader(ArrayRef<uint8_t> Code, const cubin::Chip &Chip)
      : Code(Code), Chip(Chip) {}

  /// Moves to the next instruction. False when less than a slot is left.
  bool next();
  /// The same for a caller that keeps what it has decoded. \p FormOf is asked
  /// about the instruction's word last, and inst() is not filled in.
  bool next(function_ref<const Form *(uint64_t)> FormOf);

  MCInst &inst() { return Inst; }
  /// Null for a RawWord.
  const Form *form() const { return CurrentForm; }
  uint64_t offset() const { return Offset; }
  uint64_t word() const { return Word; }
  Timing timing() const;
  /// Whether a control word stands just before this instruction.
  bool followsControlWord() const;

private:
  uint64_t slotAt(uint64_t At) const;
  void enterGroup();
  void decodeAtOffset(function_ref<const Form *(uint64_t)> FormOf);

  ArrayRef<uint8_t> Code;
  const cubin::Chip &Chip;
  MCInst Inst;
  const Form *CurrentForm = nullptr;
  uint64_t Offset = 0;
  uint64_t NextOffset = 0;
  uint64_t Word = 0;
  /// The control word of the current group, or 0.
  uint64_t Control = 0;
};

} // namespace llvm::Fermi

#endif // FERMI_DISASSEMBLER_FERMICODEREADER_H
