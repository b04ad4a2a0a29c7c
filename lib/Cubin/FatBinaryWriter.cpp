//===- FatBinaryWriter.cpp - Cubins to a fat binary -----------------------===//

#include "Cubin/FatBinary.h"
#include "Cubin/FatBinaryFormat.h"
#include "Cubin/Reader.h"
#include "llvm/ADT/StringExtras.h"
#include <lz4.h>
#include <zlib.h>

using namespace llvm;
using namespace llvm::cubin;

template <typename T> static StringRef getBytes(const T &Header) {
  return {reinterpret_cast<const char *>(&Header), sizeof(Header)};
}

static Expected<std::string> pack(StringRef Cubin, Compression Method) {
  std::string Packed;
  if (Method == Compression::None)
    return Cubin.str();
  if (Method == Compression::LZ4) {
    int Size = int(Cubin.size());
    Packed.resize(LZ4_compressBound(Size));
    Packed.resize(LZ4_compress_default(Cubin.data(), Packed.data(), Size,
                                       int(Packed.size())));
  } else if (Method == Compression::Zlib) {
    uLongf Size = compressBound(Cubin.size());
    Packed.resize(Size);
    int Status = compress(reinterpret_cast<Bytef *>(Packed.data()), &Size,
                          Cubin.bytes_begin(), Cubin.size());
    Packed.resize(Status == Z_OK ? Size : 0);
  }
  if (Packed.empty())
    return createStringError("the cubin could not be compressed");
  return Packed;
}

Error FatBinaryWriter::add(StringRef Cubin, Compression Method) {
  Expected<Module> M = read(Cubin);
  if (!M)
    return M.takeError();
  Expected<std::string> Payload = pack(Cubin, Method);
  if (!Payload)
    return Payload.takeError();

  fatbin::EntryHeader Header{};
  Header.Kind = fatbin::KindCubin;
  Header.Version = fatbin::EntryVersion;
  Header.HeaderSize = sizeof(Header);
  Header.PayloadSize = alignTo(Payload->size(), fatbin::Alignment);
  Header.MinorVersion = M->ABIVersion;
  Header.MajorVersion = 1;
  Header.SM = M->chip().SM;
  Header.Flags = fatbin::FlagLinuxHost | (M->Is64Bit ? fatbin::Flag64Bit : 0);
  if (Method != Compression::None) {
    Header.Flags |=
        Method == Compression::LZ4 ? fatbin::FlagLZ4 : fatbin::FlagZlib;
    Header.PackedSize = Method == Compression::LZ4 ? Payload->size() : 0;
    Header.UnpackedSize = Cubin.size();
  }

  if (sizeof(fatbin::Header) + Entries.size() + sizeof(Header) +
          Header.PayloadSize >
      MaxFileSize)
    return createStringError("the fat binary would be over the limit of 1 GiB");
  Payload->resize(Header.PayloadSize);
  Entries += getBytes(Header);
  Entries += *Payload;
  return Error::success();
}

void FatBinaryWriter::write(raw_ostream &OS) const {
  fatbin::Header Header{};
  Header.Magic = fatbin::Magic;
  Header.Version = fatbin::Version;
  Header.HeaderSize = sizeof(Header);
  Header.EntriesSize = Entries.size();
  OS << getBytes(Header) << Entries;
}
