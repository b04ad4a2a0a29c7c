//===- FermiAssignments.h - A limit on symbols that are set to others -----===//
//
// MC evaluates a symbol by recursion and remembers nothing, so a long chain of
// assignments overflows its stack, and `a2 = a1 + a1` doubles its time.
//
//===----------------------------------------------------------------------===//

#ifndef FERMI_STREAMER_FERMIASSIGNMENTS_H
#define FERMI_STREAMER_FERMIASSIGNMENTS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"

namespace llvm {
class MCExpr;
class MCSymbol;

namespace Fermi {

/// In one expression, and in a symbol's value with those of its symbols.
constexpr unsigned MaxTerms = 4096;

class Assignments {
public:
  /// Fails if the value makes any symbol's too long, or depends on itself.
  Error add(const MCSymbol &Symbol, const MCExpr &Value);

private:
  struct Node {
    unsigned Terms = 0;
    /// Those whose values name this symbol, once for each time that they do.
    SmallVector<const MCSymbol *, 2> Users;
  };
  DenseMap<const MCSymbol *, Node> Nodes;
};

} // namespace Fermi
} // namespace llvm

#endif // FERMI_STREAMER_FERMIASSIGNMENTS_H
