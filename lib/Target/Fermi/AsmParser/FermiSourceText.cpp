//===- FermiSourceText.cpp - A file as people save it ---------------------===//

#include "AsmParser/FermiSourceText.h"
#include "AsmParser/FermiListingText.h"
#include "AsmParser/FermiTextLimits.h"
#include "Cubin/Module.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <numeric>

using namespace llvm;
using namespace llvm::Fermi;

/// Blanks byte order marks and no-break spaces, except in strings.
static void blankInvisibles(std::string &Text) {
  bool InString = false;
  for (size_t I = 0; I < Text.size(); ++I) {
    if (Text[I] == '"' || Text[I] == '\n')
      InString = Text[I] == '"' && !InString;
    else if (InString)
      I += Text[I] == '\\';
    else
      for (StringRef Invisible : {"\xef\xbb\xbf", "\xc2\xa0", "\xe2\x80\x8b"})
        if (StringRef(Text).substr(I).starts_with(Invisible))
          std::fill_n(&Text[I], Invisible.size(), ' ');
  }
}

static std::optional<std::string> toPlainText(StringRef Text) {
  // With no early exit, this loop is vectorised.
  if (isASCII(std::accumulate(Text.begin(), Text.end(), char(),
                              std::bit_or<char>())))
    return std::nullopt;
  std::string Plain;
  ArrayRef<char> Bytes(Text.data(), Text.size());
  if (!hasUTF16ByteOrderMark(Bytes) || !convertUTF16ToUTF8String(Bytes, Plain))
    Plain = Text;
  blankInvisibles(Plain);
  return Plain;
}

static void prepare(std::unique_ptr<MemoryBuffer> &Buffer) {
  auto Apply = [&](const std::optional<std::string> &Text) {
    if (Text)
      Buffer =
          MemoryBuffer::getMemBufferCopy(*Text, Buffer->getBufferIdentifier());
  };
  Apply(toPlainText(Buffer->getBuffer()));
  Apply(refuseText(Buffer->getBuffer()));
  Apply(translateListing(Buffer->getBuffer()));
}

StringRef Fermi::prepareSource(SourceMgr &Sources, unsigned ID) {
  // SourceMgr has no way to replace a buffer, and the parser has its number.
  auto &Buffer = const_cast<std::unique_ptr<MemoryBuffer> &>(
      Sources.getBufferInfo(ID).Buffer);
  prepare(Buffer);
  return Buffer->getBuffer();
}

namespace {

class PreparedFile : public vfs::File {
public:
  explicit PreparedFile(std::unique_ptr<vfs::File> Plain)
      : Plain(std::move(Plain)) {}

  ErrorOr<vfs::Status> status() override { return Plain->status(); }
  std::error_code close() override { return Plain->close(); }

  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name,
                                                   int64_t Size, bool NeedsNUL,
                                                   bool IsVolatile) override {
    // A device could go on for ever.
    ErrorOr<vfs::Status> Status = status();
    if (Status && (Status->getSize() > cubin::MaxFileSize ||
                   Status->getType() == sys::fs::file_type::character_file))
      return std::make_error_code(std::errc::file_too_large);
    auto Buffer = Plain->getBuffer(Name, Size, NeedsNUL, IsVolatile);
    if (Buffer)
      prepare(*Buffer);
    return Buffer;
  }

private:
  std::unique_ptr<vfs::File> Plain;
};

class PreparingFileSystem : public vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    auto File = ProxyFileSystem::openFileForRead(Path);
    if (!File)
      return File;
    return std::unique_ptr<vfs::File>(
        std::make_unique<PreparedFile>(std::move(*File)));
  }
};

} // namespace

IncludePreparer::IncludePreparer(SourceMgr &Sources)
    : Sources(Sources), Plain(Sources.getVirtualFileSystem()),
      Preparing(makeIntrusiveRefCnt<PreparingFileSystem>(
          Plain ? Plain : vfs::getRealFileSystem())) {
  setEnabled(true);
}

IncludePreparer::~IncludePreparer() { setEnabled(false); }

void IncludePreparer::setEnabled(bool Enabled) {
  Sources.setVirtualFileSystem(Enabled ? Preparing : Plain);
}
