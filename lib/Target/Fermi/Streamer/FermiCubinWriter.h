//===- FermiCubinWriter.h - The object writer -----------------------------===//
//
// LLVM's ELF writer cannot make a cubin: it writes no program headers, and has
// its own order of sections, symbols and strings.
//
//===----------------------------------------------------------------------===//

#ifndef FERMI_STREAMER_FERMICUBINWRITER_H
#define FERMI_STREAMER_FERMICUBINWRITER_H

#include "Streamer/FermiModuleBuilder.h"
#include "llvm/MC/MCObjectWriter.h"

namespace llvm {

class FermiCubinWriter final : public MCObjectWriter {
public:
  explicit FermiCubinWriter(raw_ostream &OS) : OS(OS) {}

  void setSource(const Fermi::Program &Program) { Source = &Program; }

  void recordRelocation(const MCFragment &F, const MCFixup &Fixup,
                        MCValue Target, uint64_t &FixedValue) override;
  bool isSymbolRefDifferenceFullyResolvedImpl(const MCSymbol &A,
                                              const MCFragment &OfB, bool InSet,
                                              bool IsPCRel) const override;
  uint64_t writeObject() override;

private:
  raw_ostream &OS;
  const Fermi::Program *Source = nullptr;
  std::vector<Fermi::Reference> References;
};

} // namespace llvm

#endif // FERMI_STREAMER_FERMICUBINWRITER_H
