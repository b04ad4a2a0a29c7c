//===- FermiAsfermiText.h - Words and numbers of asfermi ------------------===//

#ifndef FERMI_ASMPARSER_DIALECTS_FERMIASFERMITEXT_H
#define FERMI_ASMPARSER_DIALECTS_FERMIASFERMITEXT_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace llvm::Fermi {

/// What a source says about the whole file. Such a directive can stand
/// anywhere, and of two the later holds. Each text is a part of the source.
struct AsfermiSettings {
  /// The arguments of `!Arch`, `!Machine` and `!SelfDebug`.
  StringRef Arch, Machine, SelfDebug;
  /// The name of the first directive that needs a cubin of its own: `!Kernel`
  /// or `!Constant2`.
  StringRef FirstDeclaration;

  static AsfermiSettings scan(StringRef Source);
};

/// The text at \p Start up to a blank, a comma, a `;` or a comment.
StringRef takeAsfermiWord(const char *Start);

/// A decimal or `0x` number with or without a sign, as \p Width bits.
Expected<uint64_t> parseAsfermiInteger(StringRef Text, unsigned Width);
/// The IEEE bits of a decimal number, of 32 or 64 bits.
Expected<uint64_t> parseAsfermiFloat(StringRef Text, unsigned Width);

/// Whether \p Text is `F`, `FH`, `FL`, `H` or `L` and then a number.
bool isTaggedConstant(StringRef Text);
/// The 32 bits of such a constant, or of an integer.
Expected<uint64_t> parseAsfermiConstant(StringRef Text);

/// An operand of SCHI: hex, or binary with the lowest bit first.
Expected<uint64_t> parseAsfermiControlByte(StringRef Text);

} // namespace llvm::Fermi

#endif // FERMI_ASMPARSER_DIALECTS_FERMIASFERMITEXT_H
