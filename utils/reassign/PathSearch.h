//===- PathSearch.h - Walking back from a read ----------------------------===//
//
// The proof's own way of finding who wrote a value. It uses none of the
// liveness analysis: it tries each path in turn, knows the value of every
// predicate that the path has tested, and matches each return with its call.
//
//===----------------------------------------------------------------------===//

#ifndef FERMI_UTILS_REASSIGN_PATHSEARCH_H
#define FERMI_UTILS_REASSIGN_PATHSEARCH_H

#include "Analysis/FermiControlFlow.h"

namespace llvm::Fermi {

class PathSearch {
public:
  /// What an instruction means to the walk, on a path where it executes.
  enum class Verdict : uint8_t {
    Irrelevant,
    /// Go on, and tell the later calls on this path.
    Mark,
    /// The path ends here, unless the write is a partial one.
    Writer,
    PartialWriter
  };
  using Judge = function_ref<Verdict(uint32_t Index, bool Marked)>;

  PathSearch(const FunctionCode &F, const ControlFlow &Flow)
      : F(F), Flow(Flow), Seen(Flow.blocks().size()) {}

  /// Walks every path that leads to \p Index and meets \p Given there.
  void walkBack(uint32_t Index, Condition Given, Judge Ask);

private:
  struct Path {
    /// A bit for each predicate that is known to be true, and one if false.
    uint16_t Facts = 0;
    bool Marked = false;
    /// The calls that the walk has entered by their returns.
    SmallVector<uint32_t, 2> Calls;
  };

  static bool assume(Path &P, Condition C);
  void enter(const Edge &E, Path P);
  void walkBlock(uint32_t B, uint32_t End, Path P, Judge Ask);

  struct Task {
    uint32_t Block, End;
    Path State;
  };

  const FunctionCode &F;
  const ControlFlow &Flow;
  std::vector<SmallVector<Path, 0>> Seen;
  std::vector<uint32_t> Touched;
  std::vector<Task> Work;
};

} // namespace llvm::Fermi

#endif // FERMI_UTILS_REASSIGN_PATHSEARCH_H
