//===- FermiForms.cpp - The instruction tables ----------------------------===//

#include "MCTargetDesc/FermiForms.h"
#include "MCTargetDesc/FermiMCTargetDesc.h"
#include "llvm/ADT/STLExtras.h"

namespace llvm::Fermi {

#define GET_FORM_TABLES
#include "FermiGenForms.inc"

/// The form of each of the target's opcodes, which LLVM numbers in an order of
/// its own.
static constexpr auto FormsByOpcode = [] {
  std::array<const Form *, INSTRUCTION_LIST_END> Table{};
  for (const Form &F : Forms)
    Table[F.Opcode] = &F;
  return Table;
}();

OperandIndex Form::findOperand(StringRef OperandName) const {
  for (auto [Index, Operand] : enumerate(Operands))
    if (Operand.Name == OperandName)
      return OperandIndex(Index);
  return NoOperand;
}

ArrayRef<Operation> operations() { return Operations; }
ArrayRef<Form> forms() { return Forms; }
ArrayRef<FixupField> fixupFields() { return FixupFields; }

/// The first eight letters in upper case, as a number that sorts as they do.
static constexpr uint64_t mnemonicKey(StringRef Mnemonic) {
  uint64_t Key = 0;
  for (size_t I = 0; I != 8 && I != Mnemonic.size(); ++I) {
    char C = Mnemonic.data()[I];
    Key |= uint64_t(uint8_t(C >= 'a' && C <= 'z' ? C - 'a' + 'A' : C))
           << (56 - 8 * I);
  }
  return Key;
}

static constexpr auto MnemonicKeys = [] {
  std::array<uint64_t, std::size(Operations)> Keys{};
  for (size_t I = 0; I != Keys.size(); ++I)
    Keys[I] = mnemonicKey(Operations[I].Mnemonic);
  return Keys;
}();

const Operation *findOperation(StringRef Mnemonic) {
  uint64_t Key = mnemonicKey(Mnemonic);
  for (size_t I = lower_bound(MnemonicKeys, Key) - MnemonicKeys.begin();
       I != MnemonicKeys.size() && MnemonicKeys[I] == Key; ++I)
    if (Mnemonic.size() < 8 ||
        Mnemonic.equals_insensitive(Operations[I].Mnemonic))
      return &Operations[I];
  return nullptr;
}

const Form *getForm(unsigned Opcode) {
  return Opcode < FormsByOpcode.size() ? FormsByOpcode[Opcode] : nullptr;
}

uint64_t unprintedBits(cubin::Encoding Encoding) {
  return Encoding == cubin::Encoding::GF100 ? GF100UnprintedBits
                                            : GK110UnprintedBits;
}

ArrayRef<uint16_t> candidateForms(uint64_t Word, cubin::Encoding Encoding) {
  auto Lookup = [Word](const Placement &Bits, const uint16_t *Starts,
                       const uint16_t *Candidates) {
    uint64_t Key = Bits.extract(Word);
    return ArrayRef(Candidates + Starts[Key], Candidates + Starts[Key + 1]);
  };
  return Encoding == cubin::Encoding::GF100
             ? Lookup(GF100IndexBits, GF100Starts, GF100Candidates)
             : Lookup(GK110IndexBits, GK110Starts, GK110Candidates);
}

} // namespace llvm::Fermi
