//===- FatBinaryUnpack.cpp - From an entry to its cubin -------------------===//

#include "Cubin/FatBinary.h"
#include "Cubin/FatBinaryFormat.h"
#include "Cubin/Module.h"
#include "llvm/Object/ELF.h"
#include <array>
#include <lz4.h>
#define ZLIB_CONST
#include <zlib.h>

using namespace llvm;
using namespace llvm::cubin;

using BufferOrError = Expected<std::unique_ptr<MemoryBuffer>>;

static Error makeTooLargeError() {
  return createStringError("the unpacked entry is over the limit of 1 GiB");
}

static Error makeCorruptError(StringRef Method) {
  return createStringError(
      "the entry's " + Method +
      " data is corrupt, or not of the size that its header states");
}

/// A buffer of \p Size bytes from \p Fill, which says whether it filled them.
static BufferOrError fillBuffer(size_t Size, StringRef Method,
                                function_ref<bool(char *)> Fill) {
  auto Buffer = WritableMemoryBuffer::getNewUninitMemBuffer(Size);
  if (!Buffer)
    return createStringError("out of memory for an entry of " + Twine(Size) +
                             " bytes");
  if (!Fill(Buffer->getBufferStart()))
    return makeCorruptError(Method);
  return Buffer;
}

static BufferOrError unpackLZ4(const FatEntry &Entry) {
  // Each further byte of a match's length adds at most this much.
  constexpr uint64_t MaxRatio = 255;
  if (Entry.UnpackedSize > MaxRatio * Entry.Payload.size())
    return makeCorruptError("LZ4");
  int Size = int(Entry.UnpackedSize);
  return fillBuffer(Size, "LZ4", [&](char *Out) {
    return LZ4_decompress_safe(Entry.Payload.data(), Out,
                               int(Entry.Payload.size()), Size) == Size;
  });
}

/// The size of a zlib stream's contents, which old headers do not state.
static Expected<uint64_t> measureZlib(StringRef Packed, uint64_t Limit) {
  z_stream Stream{};
  Stream.next_in = Packed.bytes_begin();
  Stream.avail_in = Packed.size();
  std::array<uint8_t, 32768> Scratch;
  int Status = inflateInit(&Stream);
  while (Status == Z_OK && Stream.total_out <= Limit) {
    Stream.next_out = Scratch.data();
    Stream.avail_out = Scratch.size();
    Status = inflate(&Stream, Z_NO_FLUSH);
  }
  inflateEnd(&Stream);
  if (Stream.total_out > MaxFileSize)
    return makeTooLargeError();
  if (Status != Z_STREAM_END)
    return makeCorruptError("zlib");
  return Stream.total_out;
}

static BufferOrError unpackZlib(const FatEntry &Entry) {
  uint64_t Stated = Entry.UnpackedSize;
  Expected<uint64_t> Size =
      measureZlib(Entry.Payload, Stated ? Stated : MaxFileSize);
  if (!Size)
    return Size.takeError();
  if (Stated && Stated != *Size)
    return makeCorruptError("zlib");
  return fillBuffer(*Size, "zlib", [&](char *Out) {
    uLongf Room = *Size;
    return uncompress(reinterpret_cast<Bytef *>(Out), &Room,
                      Entry.Payload.bytes_begin(),
                      Entry.Payload.size()) == Z_OK;
  });
}

/// Where the last thing that the headers of an ELF file name ends.
template <typename ELFT> static Expected<uint64_t> findEnd(StringRef Image) {
  auto File = object::ELFFile<ELFT>::create(Image);
  if (!File)
    return File.takeError();
  auto Sections = File->sections();
  if (!Sections)
    return Sections.takeError();
  const typename ELFT::Ehdr &Header = File->getHeader();
  uint64_t End = std::max<uint64_t>(
      Header.e_shoff + Sections->size() * sizeof(typename ELFT::Shdr),
      Header.e_phoff + Header.e_phnum * sizeof(typename ELFT::Phdr));
  for (const typename ELFT::Shdr &Section : *Sections)
    if (Section.sh_type != ELF::SHT_NOBITS &&
        Section.sh_offset + Section.sh_size <= Image.size())
      End = std::max<uint64_t>(End, Section.sh_offset + Section.sh_size);
  return End;
}

/// No field has a plain cubin's size, so its own headers must tell. What they
/// do not clearly show to be padding stays.
static StringRef dropPadding(StringRef Payload) {
  bool Is32Bit = object::getElfArchType(Payload).first == ELF::ELFCLASS32;
  uint64_t End = expectedToOptional(Is32Bit ? findEnd<object::ELF32LE>(Payload)
                                            : findEnd<object::ELF64LE>(Payload))
                     .value_or(Payload.size());
  StringRef Padding = Payload.substr(End);
  if (Padding.size() < fatbin::Alignment && Padding.ltrim('\0').empty())
    return Payload.drop_back(Padding.size());
  return Payload;
}

BufferOrError cubin::unpack(const FatEntry &Entry) {
  if (Entry.Compression == Compression::None)
    return MemoryBuffer::getMemBuffer(dropPadding(Entry.Payload), "",
                                      /*RequiresNullTerminator=*/false);
  if (Entry.Compression == Compression::Unknown)
    return createStringError(
        "the entry is compressed with neither LZ4 nor zlib; "
        "it is from a CUDA release after Kepler");
  if (std::max<uint64_t>(Entry.UnpackedSize, Entry.Payload.size()) >
      MaxFileSize)
    return makeTooLargeError();
  return Entry.Compression == Compression::LZ4 ? unpackLZ4(Entry)
                                               : unpackZlib(Entry);
}
