//===- Elementwise.h - A compiler for element-wise expressions ------------===//
//
// Turns `out = a*x + max(y, 0)` into a kernel in which each thread works out
// one element. All values are floats.
//
//===----------------------------------------------------------------------===//

#ifndef FERMI_EXAMPLES_COMPILER_ELEMENTWISE_H
#define FERMI_EXAMPLES_COMPILER_ELEMENTWISE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace elementwise {

struct Node {
  enum KindType { Number, Name, Negate, Absolute, Add, Multiply, Min, Max };
  KindType Kind;
  std::vector<Node> Operands = {};
  float Value = 0;
  std::string Text = {};
};

struct Program {
  std::string Output;
  Node Value;
  /// The names that are read, in the order in which they first appear.
  std::vector<std::string> Inputs;
};

llvm::Expected<Program> parse(llvm::StringRef Text);

/// A cubin with the kernel `elementwise`. Its parameters are the number of
/// elements, the output array, and then each other input: a float if it is
/// among \p Scalars, and otherwise an array.
llvm::Expected<std::string> compile(const Program &P, llvm::StringRef Chip,
                                    llvm::ArrayRef<std::string> Scalars);

} // namespace elementwise

#endif // FERMI_EXAMPLES_COMPILER_ELEMENTWISE_H
