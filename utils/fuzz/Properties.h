//===- Properties.h - What the fuzzers hold to be true --------------------===//

#ifndef FERMI_UTILS_FUZZ_PROPERTIES_H
#define FERMI_UTILS_FUZZ_PROPERTIES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace fermi {

/// Ends the run as a finding.
[[noreturn]] void failProperty(const llvm::Twine &Why);

/// The value of a call that the property says cannot fail.
template <typename T> T require(llvm::Expected<T> Outcome) {
  if (!Outcome)
    failProperty(llvm::toString(Outcome.takeError()));
  return std::move(*Outcome);
}

/// Lists and checks \p Image, and if disassemble() takes it, requires that its
/// source gives it back.
void exerciseCubin(llvm::StringRef Image);

} // namespace fermi

#endif // FERMI_UTILS_FUZZ_PROPERTIES_H
