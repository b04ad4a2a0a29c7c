//===- FermiInstPrinter.h - MCInst to text --------------------------------===//

#ifndef FERMI_MCTARGETDESC_FERMIINSTPRINTER_H
#define FERMI_MCTARGETDESC_FERMIINSTPRINTER_H

#include "MCTargetDesc/FermiForms.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/MC/MCInstPrinter.h"
#include <optional>

namespace llvm {
namespace Fermi {

struct PrintOptions {
  /// Where the instruction is. Without it a target is printed as `.+0x10`.
  std::optional<uint64_t> Address;
  /// Starts with `[bits=...]` if there are extra bits that might mean
  /// something, since NVIDIA's disassembler is not known to leave them out.
  bool ShowUnknownBits = false;
  /// Needed only if an operand is an expression.
  const MCAsmInfo *MAI = nullptr;
  /// Gives other text for a slot's number, register or whole constant (a label,
  /// a register's name, a parameter), or an empty string for the usual text. Of
  /// an Address it replaces the offset, and of a constant all of `c[..][..]`.
  function_ref<StringRef(const Slot &)> Substitute;
};

/// Appends the instruction as nvdisasm prints it, from its guard to its `;`.
void printInstruction(const MCInst &Inst, SmallVectorImpl<char> &Out,
                      const PrintOptions &Options = {});

/// Appends `[stall=4, bits=0x400]`, or nothing if there is nothing to say.
void printPrefix(const MCInst &Inst, SmallVectorImpl<char> &Out);

} // namespace Fermi

class FermiInstPrinter : public MCInstPrinter {
public:
  using MCInstPrinter::MCInstPrinter;

  void printInst(const MCInst *Inst, uint64_t Address, StringRef Annot,
                 const MCSubtargetInfo &STI, raw_ostream &OS) override;
  void printRegName(raw_ostream &OS, MCRegister Reg) override;
  std::pair<const char *, uint64_t>
  getMnemonic(const MCInst &Inst) const override;
};

} // namespace llvm

#endif // FERMI_MCTARGETDESC_FERMIINSTPRINTER_H
