//===- FermiForms.cpp - The instruction tables ----------------------------===//

#include "MCTargetDesc/FermiForms.h"
#include "MCTargetDesc/FermiMCTargetDesc.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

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

const Operation *findOperation(StringRef Mnemonic) {
  std::array<char, 16> Buffer;
  if (Mnemonic.size() > Buffer.size())
    return nullptr;
  transform(Mnemonic, Buffer.begin(), toUpper);
  StringRef Upper(Buffer.data(), Mnemonic.size());
  const Operation *Op = partition_point(
      Operations, [&](const Operation &O) { return O.Mnemonic < Upper; });
  return Op != std::end(Operations) && Op->Mnemonic == Upper ? Op : nullptr;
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
