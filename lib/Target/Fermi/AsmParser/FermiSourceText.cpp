//===- FermiSourceText.cpp - A file as people save it ---------------------===//

#include "AsmParser/FermiSourceText.h"
#include "AsmParser/FermiListingText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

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
  if (isASCII(Text))
    return std::nullopt;
  std::string Plain;
  ArrayRef<char> Bytes(Text.data(), Text.size());
  if (!hasUTF16ByteOrderMark(Bytes) || !convertUTF16ToUTF8String(Bytes, Plain))
    Plain = Text;
  blankInvisibles(Plain);
  return Plain;
}

StringRef Fermi::prepareSource(SourceMgr &Sources, unsigned ID, Dialect) {
  // SourceMgr has no way to replace a buffer, and the parser has its number.
  auto &Buffer = const_cast<std::unique_ptr<MemoryBuffer> &>(
      Sources.getBufferInfo(ID).Buffer);
  auto Apply = [&](const std::optional<std::string> &Text) {
    if (Text)
      Buffer =
          MemoryBuffer::getMemBufferCopy(*Text, Buffer->getBufferIdentifier());
  };
  Apply(toPlainText(Buffer->getBuffer()));
  Apply(translateListing(Buffer->getBuffer()));
  return Buffer->getBuffer();
}
