//===- FermiKeplerAsText.h - The lines of a KeplerAs source ---------------===//
//
// Sorts a source and the files that it includes into code and register
// mappings, and puts in what CONSTANT_MAPPING names. A mapping holds for the
// whole source, wherever it stands.
//
//===----------------------------------------------------------------------===//

#ifndef FERMI_ASMPARSER_DIALECTS_FERMIKEPLERASTEXT_H
#define FERMI_ASMPARSER_DIALECTS_FERMIKEPLERASTEXT_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <vector>

namespace llvm {
class MCAsmParser;

namespace Fermi {

/// A line that is not empty, without its comment and outer blanks. Both texts
/// are in buffers of the source manager.
struct KeplerAsLine {
  StringRef Written;
  /// With the constants put in. A copy has the line's file name and number.
  StringRef Text;
  /// The buffer that Written is in.
  unsigned Buffer = 0;

  /// Whether it is a native directive.
  bool isDirective() const { return Written.starts_with("."); }
};

struct KeplerAsText {
  /// From `# Kernel: NAME`.
  StringRef KernelName;
  std::vector<KeplerAsLine> Code, Registers;

  /// Reads the parser's main file. Nothing after an error.
  static std::optional<KeplerAsText> read(MCAsmParser &Parser);
};

constexpr size_t ControlPrefixSize = 10;

/// Whether \p Text starts like `T:G:D:S:00`, with `-` for any letter.
bool hasControlPrefix(StringRef Text);

/// The value of \p Text, which is `4x<EXPRESSION>`.
Expected<int64_t> evaluateKeplerAsProduct(StringRef Text);

} // namespace Fermi
} // namespace llvm

#endif // FERMI_ASMPARSER_DIALECTS_FERMIKEPLERASTEXT_H
