//===- Module.cpp - An editable cubin -------------------------------------===//

#include "Cubin/Module.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::cubin;

namespace {
struct ContainerInfo {
  StringLiteral Name;
  uint8_t ABIVersion;
  uint32_t Version;
};
} // namespace

static constexpr ContainerInfo Containers[] = {
    {"d4", 4, 1}, {"d5", 7, 1}, {"d9", 7, 92}, {"d11", 7, 118}, {"dh", 7, 92}};

StringRef cubin::getContainerName(Container Kind) {
  return Containers[unsigned(Kind)].Name;
}

std::optional<Container> cubin::findContainer(StringRef Name) {
  for (auto [Index, Info] : enumerate(Containers))
    if (Name.equals_insensitive(Info.Name))
      return Container(Index);
  return std::nullopt;
}

StringRef Section::functionName() const {
  StringRef Rest = Name;
  Rest.consume_front(".text.");
  return Rest;
}

static uint32_t usualFlags(const Chip &Chip, bool Is64Bit) {
  // The virtual architecture is that of PTX, which has no sm_21.
  unsigned Virtual = Chip.SM == 21 ? 20 : Chip.SM;
  return Chip.SM | ELF::EF_CUDA_TEXMODE_UNIFIED | Virtual << 16 |
         (Is64Bit ? unsigned(ELF::EF_CUDA_64BIT_ADDRESS) : 0);
}

Module::Module(Container Kind, const Chip &Chip, bool Is64Bit)
    : Kind(Kind), Is64Bit(Is64Bit),
      Type(Kind == Container::DH ? ELF::ET_REL : ELF::ET_EXEC),
      ABIVersion(Containers[unsigned(Kind)].ABIVersion),
      Version(Containers[unsigned(Kind)].Version),
      Flags(usualFlags(Chip, Is64Bit)) {}

void Module::addTables() {
  auto AddSymbolTable = [&] {
    return &addSection(".symtab", Section::SymbolTable, ELF::SHT_SYMTAB);
  };
  Section *Table = Kind == Container::DH ? AddSymbolTable() : nullptr;
  Section &OfSections =
      addSection(".shstrtab", Section::SectionNameTable, ELF::SHT_STRTAB);
  Section &OfSymbols =
      addSection(".strtab", Section::SymbolNameTable, ELF::SHT_STRTAB);
  if (!Table)
    Table = AddSymbolTable();
  Table->Link = &OfSymbols;
  Table->EntrySize = Is64Bit ? sizeof(ELF::Elf64_Sym) : sizeof(ELF::Elf32_Sym);

  if (Kind == Container::D4) {
    OfSections.Alignment = 4;
  } else if (Kind == Container::DH) {
    Table->Alignment = 4;
    OfSections.Alignment = OfSymbols.Alignment = 0;
    OfSections.EntrySize = OfSymbols.EntrySize = 1;
  } else {
    Table->Alignment = Is64Bit ? 8 : 4;
  }
}

Section &Module::addSection(StringRef Name, Section::KindType Kind,
                            uint32_t Type) {
  Section &New = *Sections.emplace_back(std::make_unique<Section>());
  New.Name = Name;
  New.Kind = Kind;
  New.Type = Type;
  return New;
}

Symbol &Module::addSymbol(StringRef Name) {
  Symbol &New = *Symbols.emplace_back(std::make_unique<Symbol>());
  New.Name = Name;
  return New;
}

template <typename T, typename Predicate>
static T *findIn(const std::vector<std::unique_ptr<T>> &List, Predicate Is) {
  auto It = find_if(List, [&](const auto &Item) { return Is(*Item); });
  return It == List.end() ? nullptr : It->get();
}

Section *Module::findSection(StringRef Name) const {
  return findIn(Sections, [&](const Section &S) { return S.Name == Name; });
}

Section *Module::findSection(Section::KindType Kind) const {
  return findIn(Sections, [&](const Section &S) { return S.Kind == Kind; });
}

Symbol *Module::findSymbol(StringRef Name) const {
  return findIn(Symbols, [&](const Symbol &S) { return S.Name == Name; });
}
