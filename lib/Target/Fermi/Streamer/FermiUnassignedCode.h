//===- FermiUnassignedCode.h - Instructions that wait for registers -------===//
//
// An instruction that names a virtual register has no word yet. An MCInst has
// some 350 bytes, so only the operands that are not at their default are kept.
//
//===----------------------------------------------------------------------===//

#ifndef FERMI_STREAMER_FERMIUNASSIGNEDCODE_H
#define FERMI_STREAMER_FERMIUNASSIGNEDCODE_H

#include "MCTargetDesc/FermiForms.h"
#include "llvm/MC/MCInst.h"
#include <deque>

namespace llvm::Fermi {

class UnassignedCode {
public:
  /// \p Item is the instruction's index in its CodeBuffer.
  void add(uint32_t Item, const MCInst &Inst);

  bool empty() const { return Entries.empty(); }
  size_t size() const { return Entries.size(); }
  uint32_t itemOf(size_t Number) const { return Entries[Number].Item; }
  /// Makes \p Inst the instruction of that number, without flags or location.
  const Form &restore(size_t Number, MCInst &Inst) const;

private:
  struct Entry {
    const Form *F;
    uint32_t Item;
    uint32_t FirstValue;
    /// The operands that are in Values, where the extra bits come after them.
    OperandSet Stated;
    bool HasExtraBits;
  };

  std::deque<Entry> Entries;
  std::deque<MCOperand> Values;
};

} // namespace llvm::Fermi

#endif // FERMI_STREAMER_FERMIUNASSIGNEDCODE_H
