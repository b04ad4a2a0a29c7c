//===- FatBinaryReader.cpp - Finding fat binaries in a file ---------------===//

#include "Cubin/FatBinary.h"
#include "Cubin/FatBinaryFormat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ELF.h"

using namespace llvm;
using namespace llvm::cubin;

/// A whole header but for its size, which is what a search can go by.
static constexpr StringLiteral Signature =
    StringLiteral::withInnerNUL("\x50\xed\x55\xba\x01\x00\x10\x00");

static bool isFatBinary(StringRef File) {
  return File.starts_with(Signature.take_front(sizeof(fatbin::Magic)));
}

static bool isArchive(StringRef File) {
  return File.starts_with(object::ArchiveMagic) ||
         File.starts_with(object::ThinArchiveMagic);
}

static bool isHostELF(StringRef File) {
  constexpr size_t Machine = offsetof(ELF::Elf32_Ehdr, e_machine);
  return File.starts_with(ELF::ElfMagic) && File.size() >= Machine + 2 &&
         support::endian::read16le(File.data() + Machine) != ELF::EM_CUDA;
}

bool cubin::mayHoldFatBinaries(StringRef File) {
  return isFatBinary(File) || isArchive(File) || isHostELF(File);
}

/// The start of \p Bytes as a header, with zeros for what is missing.
template <typename T> static T readHeader(StringRef Bytes) {
  T Result{};
  std::copy_n(Bytes.data(), std::min(Bytes.size(), sizeof(T)),
              reinterpret_cast<char *>(&Result));
  return Result;
}

static Compression getCompression(const fatbin::EntryHeader &Header) {
  if (Header.Flags & fatbin::FlagLZ4)
    return Compression::LZ4;
  if (Header.Flags & fatbin::FlagZlib)
    return Compression::Zlib;
  return Header.PackedSize ? Compression::Unknown : Compression::None;
}

namespace {
/// Collects entries from parts of one file.
class Finder {
public:
  explicit Finder(StringRef File) : File(File) {}

  Error readAny(StringRef Bytes);
  Error readArchive();

  std::vector<FatEntry> Entries;

private:
  Error fail(StringRef At, const Twine &Message) const {
    return createStringError(
        "at offset 0x" +
        utohexstr(At.data() - File.data(), /*LowerCase=*/true) + ": " +
        Message);
  }

  Error takeEntry(StringRef &Rest);
  Error takeFatBinary(StringRef &Rest);
  Error readSequence(StringRef Bytes);
  Error search(StringRef Bytes);
  template <typename ELFT> Error readHost(StringRef Bytes);

  StringRef File;
};
} // namespace

Error Finder::takeEntry(StringRef &Rest) {
  auto Header = readHeader<fatbin::EntryHeader>(Rest);
  if (Header.HeaderSize < fatbin::OldEntryHeaderSize ||
      Header.HeaderSize > Rest.size())
    return fail(Rest, "an entry's header cannot have " +
                          Twine(Header.HeaderSize) + " bytes, with " +
                          Twine(Rest.size()) + " left in the fat binary");
  if (Header.PayloadSize > Rest.size() - Header.HeaderSize)
    return fail(Rest, "an entry of " + Twine(Header.PayloadSize) +
                          " bytes runs past the end of the fat binary");

  FatEntry Entry;
  Entry.IsCubin = Header.Kind == fatbin::KindCubin;
  Entry.SM = Header.SM;
  Entry.Compression = getCompression(Header);
  Entry.Payload = Rest.substr(Header.HeaderSize, Header.PayloadSize);
  if (Entry.Compression == Compression::LZ4) {
    if (Header.PackedSize > Header.PayloadSize)
      return fail(Rest, "an entry of " + Twine(Header.PayloadSize) +
                            " bytes cannot hold " + Twine(Header.PackedSize) +
                            " of compressed data");
    Entry.Payload = Entry.Payload.take_front(Header.PackedSize);
  }
  if (Header.Version >= fatbin::EntryVersion &&
      Header.HeaderSize >= sizeof(Header))
    Entry.UnpackedSize = Header.UnpackedSize;
  Entries.push_back(Entry);
  Rest = Rest.drop_front(Header.HeaderSize + Header.PayloadSize);
  return Error::success();
}

Error Finder::takeFatBinary(StringRef &Rest) {
  if (!isFatBinary(Rest))
    return fail(Rest, "expected the start of a fat binary");
  auto Header = readHeader<fatbin::Header>(Rest);
  if (Rest.size() < sizeof(Header))
    return fail(Rest, "the fat binary is cut off in its header");
  if (Header.Version != fatbin::Version || Header.HeaderSize != sizeof(Header))
    return fail(Rest,
                "expected a fat binary of version 1 with a header of 16 bytes");
  StringRef Body = Rest.drop_front(sizeof(Header));
  if (Header.EntriesSize > Body.size())
    return fail(Rest, "the fat binary is cut off: it should have " +
                          Twine(Header.EntriesSize) +
                          " bytes of entries, and has " + Twine(Body.size()));
  Rest = Body.drop_front(Header.EntriesSize);
  for (Body = Body.take_front(Header.EntriesSize); !Body.empty();)
    if (Error Failure = takeEntry(Body))
      return Failure;
  return Error::success();
}

/// Reads fat binaries that have nothing but a linker's padding between them.
Error Finder::readSequence(StringRef Bytes) {
  while (!(Bytes = Bytes.ltrim('\0')).empty())
    if (Error Failure = takeFatBinary(Bytes))
      return Failure;
  return Error::success();
}

/// Reads the fat binaries among other data, where CUDA 4 keeps them.
Error Finder::search(StringRef Bytes) {
  while (!(Bytes = Bytes.substr(Bytes.find(Signature))).empty()) {
    // A program that handles fat binaries may have the signature as a constant.
    auto First =
        readHeader<fatbin::EntryHeader>(Bytes.substr(sizeof(fatbin::Header)));
    if (First.Version >> 8 != fatbin::EntryVersion >> 8)
      Bytes = Bytes.drop_front(Signature.size());
    else if (Error Failure = takeFatBinary(Bytes))
      return Failure;
  }
  return Error::success();
}

template <typename ELFT> Error Finder::readHost(StringRef Bytes) {
  auto Host = object::ELFFile<ELFT>::create(Bytes);
  if (!Host)
    return Host.takeError();
  auto Sections = Host->sections();
  if (!Sections)
    return Sections.takeError();
  if (Sections->empty())
    return search(Bytes);
  Expected<StringRef> Names = Host->getSectionStringTable(*Sections);
  if (!Names)
    return Names.takeError();

  uint64_t Total = 0;
  for (const typename ELFT::Shdr &Section : *Sections) {
    StringRef Name = Names->substr(Section.sh_name, 16).split('\0').first;
    bool IsDedicated = Name == ".nv_fatbin" || Name == "__nv_relfatbin";
    if (Section.sh_type == ELF::SHT_NOBITS ||
        (!IsDedicated && Name != ".rodata"))
      continue;
    auto Contents = Host->getSectionContents(Section);
    if (!Contents)
      return Contents.takeError();
    // Headers that all name the same bytes must not multiply the work.
    Total += Contents->size();
    if (Total > Bytes.size())
      return createStringError("the sections with fat binaries overlap");
    StringRef Data = toStringRef(*Contents);
    if (Error Failure = IsDedicated ? readSequence(Data) : search(Data))
      return Failure;
  }
  return Error::success();
}

Error Finder::readAny(StringRef Bytes) {
  if (isFatBinary(Bytes))
    return readSequence(Bytes);
  if (!isHostELF(Bytes))
    return Error::success();
  auto [Class, Order] = object::getElfArchType(Bytes);
  if (Order != ELF::ELFDATA2LSB)
    return createStringError("expected a little-endian ELF file");
  return Class == ELF::ELFCLASS32 ? readHost<object::ELF32LE>(Bytes)
                                  : readHost<object::ELF64LE>(Bytes);
}

Error Finder::readArchive() {
  if (File.starts_with(object::ThinArchiveMagic))
    return createStringError("a thin archive only names its members; give one "
                             "of those files instead");
  auto Archive = object::Archive::create(MemoryBufferRef(File, ""));
  if (!Archive)
    return Archive.takeError();

  Error WalkFailure = Error::success();
  for (const object::Archive::Child &Member :
       (*Archive)->children(WalkFailure)) {
    Expected<StringRef> Bytes = Member.getBuffer();
    if (!Bytes)
      return Bytes.takeError();
    if (Bytes->size() > size_t(File.end() - Bytes->begin()))
      return fail(*Bytes, "the archive is cut off in this member");
    if (Error Failure = readAny(*Bytes)) {
      std::string Name;
      raw_string_ostream OS(Name);
      printEscapedString(expectedToOptional(Member.getName()).value_or(""), OS);
      return createStringError("in member '" + Name +
                               "': " + toString(std::move(Failure)));
    }
  }
  return WalkFailure;
}

Expected<std::vector<FatEntry>> cubin::findFatEntries(StringRef File) {
  Finder F(File);
  if (Error Failure = isArchive(File) ? F.readArchive() : F.readAny(File))
    return Failure;
  return std::move(F.Entries);
}
