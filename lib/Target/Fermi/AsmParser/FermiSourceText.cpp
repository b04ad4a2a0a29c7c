//===- FermiSourceText.cpp - A file as people save it ---------------------===//

#include "AsmParser/FermiSourceText.h"
#include "AsmParser/FermiListingText.h"
#include "AsmParser/FermiLookahead.h"
#include "AsmParser/FermiScanner.h"
#include "Cubin/Module.h"
#include "MCTargetDesc/FermiMCAsmInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TargetParser/Triple.h"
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

/// A number of thousands of digits, for which LLVM's lexer would take time by
/// their square.
static const char *findLongNumber(StringRef Text) {
  constexpr size_t MaxDigits = 4096;
  for (size_t At = 0; At + MaxDigits / 2 < Text.size(); At += MaxDigits / 2) {
    StringRef Digits = Text.substr(At).take_while(isHexDigit);
    if (Digits.size() < MaxDigits / 2)
      continue;
    const char *Start = Digits.begin();
    while (Start != Text.begin() &&
           (Scanner::isNameChar(Start[-1]) || Start[-1] == '.'))
      --Start;
    StringRef Before = Text.take_front(Start - Text.begin());
    StringRef Line = Before.substr(Before.rfind('\n') + 1);
    bool IsText = Line.count('"') % 2 || Line.contains("//");
    if (isDigit(Start[*Start == '.']) && !IsText &&
        size_t(Digits.end() - Start) > MaxDigits)
      return Start;
    At += Digits.size();
  }
  return nullptr;
}

static const char *findDeepConditional(StringRef Text) {
  constexpr unsigned MaxDepth = 256;
  size_t At = 0;
  for (unsigned Count = 0; Count <= MaxDepth; ++Count, ++At)
    if (At = std::string_view(Text).find(".if", At); At == StringRef::npos)
      return nullptr;
  return Lookahead(FermiMCAsmInfo(Triple()), Text, Text.begin())
      .findDeepConditional(MaxDepth);
}

/// If LLVM must not read \p Text, a source that only says why, at that line.
static std::optional<std::string> refuse(StringRef Text) {
  auto Say = [&](const char *Place, StringRef Message) {
    return std::string(std::count(Text.begin(), Place, '\n'), '\n') +
           ".error \"" + Message.str() + "\"\n";
  };
  // LLVM's lexer recurses over NULs. A C string's last one does no harm.
  if (size_t At = Text.find('\0');
      At != StringRef::npos && At + 1 != Text.size())
    return Say(Text.data() + At, "this line has a NUL; expected a text file");
  if (const char *Place = findLongNumber(Text))
    return Say(Place, "a number passes the limit of 4096 digits");
  if (const char *Place = findDeepConditional(Text))
    return Say(Place, "conditionals pass the limit of 256 levels");
  return std::nullopt;
}

static void prepare(std::unique_ptr<MemoryBuffer> &Buffer) {
  auto Apply = [&](const std::optional<std::string> &Text) {
    if (Text)
      Buffer =
          MemoryBuffer::getMemBufferCopy(*Text, Buffer->getBufferIdentifier());
  };
  Apply(toPlainText(Buffer->getBuffer()));
  Apply(refuse(Buffer->getBuffer()));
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
