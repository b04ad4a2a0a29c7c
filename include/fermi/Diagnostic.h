//===- Diagnostic.h - Errors and warnings as values -----------------------===//

#ifndef FERMI_DIAGNOSTIC_H
#define FERMI_DIAGNOSTIC_H

#include "llvm/Support/Error.h"
#include <string>
#include <utility>
#include <vector>

namespace fermi {

enum class Severity : uint8_t { Error, Warning, Note };

/// One message. A note belongs to the error or warning before it.
struct Diagnostic {
  fermi::Severity Severity = Severity::Error;
  std::string Message;
  /// Empty if the message has no place.
  std::string File;
  /// Counted from 1. They are 0 where there is no source.
  unsigned Line = 0;
  unsigned Column = 0;
  /// The text of that line, and the parts of it to underline, as offsets.
  std::string SourceLine;
  std::vector<std::pair<unsigned, unsigned>> Ranges;

  /// Prints `FILE:LINE:COLUMN: error: MESSAGE`, the line and a caret.
  void print(llvm::raw_ostream &OS) const;
};

/// The failure of a call that may have several things to say.
class DiagnosticError : public llvm::ErrorInfo<DiagnosticError> {
public:
  static char ID;

  explicit DiagnosticError(std::vector<Diagnostic> Diagnostics)
      : Diagnostics(std::move(Diagnostics)) {}

  void log(llvm::raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override;

  std::vector<Diagnostic> Diagnostics;
};

/// The messages in any error of this library.
std::vector<Diagnostic> takeDiagnostics(llvm::Error Failure);

} // namespace fermi

#endif // FERMI_DIAGNOSTIC_H
