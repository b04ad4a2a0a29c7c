//===- Attributes.cpp - The records of .nv.info ---------------------------===//

#include "Cubin/Attributes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::cubin;

using A = Attribute;
using I = AttributeInfo;

/// The names are cuobjdump's. A function's records are in ptxas's order.
static constexpr AttributeInfo Infos[] = {
    {0x37, "CUDA_API_VERSION", A::Sized, I::Numbers},
    {0x0c, "CBANK_PARAM_OFFSETS", A::Sized, I::Numbers},
    {0x02, "IMAGE_SLOT", A::Sized, I::SymbolFirst},
    {0x0a, "PARAM_CBANK", A::Sized, I::SymbolFirst},
    {0x19, "CBANK_PARAM_SIZE", A::Half, I::Numbers},
    {0x17, "KPARAM_INFO", A::Sized, I::Numbers},
    {0x1b, "MAXREG_COUNT", A::Half, I::Numbers},
    {0x16, "BINDLESS_SURFACE_BANK", A::Byte, I::Numbers},
    {0x15, "BINDLESS_TEXTURE_BANK", A::Byte, I::Numbers},
    {0x0f, "EXTERNS", A::Sized, I::Symbols},
    {0x31, "INT_WARP_WIDE_INSTR_OFFSETS", A::Sized, I::CodeOffsets},
    {0x28, "COOP_GROUP_INSTR_OFFSETS", A::Sized, I::CodeOffsets},
    {0x25, "LD_CACHEMOD_INSTR_OFFSETS", A::Sized, I::CodeOffsets},
    {0x1d, "S2RCTAID_INSTR_OFFSETS", A::Sized, I::CodeOffsets},
    {0x1c, "EXIT_INSTR_OFFSETS", A::Sized, I::CodeOffsets},
    {0x04, "CTAIDZ_USED", A::NoValue, I::Numbers},
    {0x05, "MAX_THREADS", A::Sized, I::Numbers},
    {0x10, "REQNTID", A::Sized, I::Numbers},
    {0x0d, "SYNC_STACK", A::Sized, I::Numbers},
    {0x1e, "CRS_STACK_SIZE", A::Sized, I::Numbers},
    // Of the module.
    {0x07, "IMAGE_SIZE", A::Sized, I::SymbolFirst},
    {0x09, "SAMPLER_INIT", A::Sized, I::SymbolFirst},
    {0x22, "ISTYPEP_USED", A::NoValue, I::Numbers},
    {0x2f, "REGCOUNT", A::Sized, I::SymbolFirst},
    {0x23, "MAX_STACK_SIZE", A::Sized, I::SymbolFirst},
    {0x12, "MIN_STACK_SIZE", A::Sized, I::SymbolFirst},
    {0x11, "FRAME_SIZE", A::Sized, I::SymbolFirst},
    // Never seen.
    {0x03, "JUMPTABLE_RELOCS", A::Sized, I::UnknownOffsets},
    {0x27, "ATOM_SYS_INSTR_OFFSETS", A::Sized, I::UnknownOffsets},
    {0x2d, "ATOMF16_EMUL_INSTR_OFFSETS", A::Sized, I::UnknownOffsets},
    {0x2e, "ATOM16_EMUL_INSTR_REG_MAP", A::Sized, I::UnknownOffsets},
    {0x34, "INDIRECT_BRANCH_TARGETS", A::Sized, I::UnknownOffsets},
    {0x39, "MBARRIER_INSTR_OFFSETS", A::Sized, I::UnknownOffsets},
    {0x3a, "COROUTINE_RESUME_ID_OFFSETS", A::Sized, I::UnknownOffsets},
    {0x40, "INSTR_REG_MAP", A::Sized, I::UnknownOffsets},
};

const AttributeInfo *cubin::findAttributeInfo(uint8_t Id) {
  for (const AttributeInfo &Info : Infos)
    if (Info.Id == Id)
      return &Info;
  return nullptr;
}

const AttributeInfo *cubin::findAttributeInfo(StringRef Name) {
  Name.consume_front_insensitive("EIATTR_");
  for (const AttributeInfo &Info : Infos)
    if (Name.equals_insensitive(Info.Name))
      return &Info;
  return nullptr;
}

void cubin::sortFunctionAttributes(std::vector<Attribute> &Records) {
  auto Place = [](const Attribute &Record) {
    const AttributeInfo *Info = findAttributeInfo(Record.Id);
    return Info ? Info : std::end(Infos);
  };
  stable_sort(Records, [&](const Attribute &L, const Attribute &R) {
    return Place(L) < Place(R);
  });
}

std::optional<std::vector<Attribute>>
cubin::splitAttributes(ArrayRef<Word> Words) {
  std::vector<Attribute> Records;
  while (!Words.empty()) {
    uint32_t Head = Words.consume_front().Value;
    uint8_t Format = Head;
    uint16_t Value = Head >> 16;
    if (Format < Attribute::NoValue || Format > Attribute::Sized)
      return std::nullopt;
    Attribute &Record = Records.emplace_back();
    Record.Format = Attribute::FormatType(Format);
    Record.Id = Head >> 8;
    if (Format != Attribute::Sized) {
      Record.Value = Value;
      continue;
    }
    if (Value % 4 || Value / 4 > Words.size())
      return std::nullopt;
    append_range(Record.Payload, Words.take_front(Value / 4));
    Words = Words.drop_front(Value / 4);
  }
  return Records;
}

std::string cubin::spellAttribute(uint8_t Id) {
  const AttributeInfo *Info = findAttributeInfo(Id);
  return Info ? Info->Name.str() : "0x" + utohexstr(Id, /*LowerCase=*/true);
}
