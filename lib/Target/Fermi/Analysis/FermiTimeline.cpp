//===- FermiTimeline.cpp - When each instruction issues -------------------===//

#include "Analysis/FermiTimeline.h"
#include "Analysis/FermiScoreboard.h"

namespace llvm::Fermi {
namespace {

class Estimator {
public:
  explicit Estimator(const FunctionCode &F)
      : F(F), M(Machine::get(F.chip())), Board(F),
        LastOnUnit(M.units().size(), NoIndex) {}

  std::vector<Issue> run();

private:
  Issue afterPrevious(uint32_t Index) const;
  Issue place(uint32_t Index) const;

  const FunctionCode &F;
  const Machine &M;
  Scoreboard Board;
  std::vector<Issue> Issues;
  std::vector<uint32_t> LastOnUnit;
  std::vector<uint32_t> Textures;
};

} // namespace

Issue Estimator::afterPrevious(uint32_t Index) const {
  if (Index == 0)
    return {};
  const Instr &Before = F[Index - 1];
  uint64_t Cycle = Issues.back().Cycle;
  if (Before.issuesWithNext())
    return {Cycle};
  uint8_t Byte = Before.Control.Byte;
  if (Before.hasByte() && isStallByte(Byte) && stallCycles(Byte) > 1)
    return {Cycle + stallCycles(Byte), Issue::ControlByte, Index - 1};
  // Without control words, a chip that can pair instructions does so itself.
  bool Pairs = !F.chip().HasControlWords && M.issueWidth() > 1 &&
               !Before.is(Trait::IsFlow) &&
               (Index == 1 || Issues[Index - 2].Cycle != Cycle);
  return {Pairs ? Cycle : Cycle + 1};
}

Issue Estimator::place(uint32_t Index) const {
  const Instr &I = F[Index];
  Issue Result = afterPrevious(Index);
  // A stall that is just as long as some need is there for that need.
  auto Consider = [&](const Issue &Other) {
    if (Other.Cycle > Result.Cycle ||
        (Other.Cycle == Result.Cycle && Result.Cause == Issue::ControlByte))
      Result = Other;
  };

  if (Scoreboard::Wait W = Board.findWait(I); W.Producer != NoIndex)
    Consider({uint64_t(W.Cycle),
              W.Kind == Scoreboard::Wait::WriteAfterRead ? Issue::MemoryRead
                                                         : Issue::Result,
              W.Producer, W.Operand});
  if (uint32_t Last = LastOnUnit[M.unit(I)];
      Last != NoIndex && M.busyCycles(F[Last]) > 1)
    Consider(
        {Issues[Last].Cycle + M.busyCycles(F[Last]), Issue::BusyUnit, Last});
  if (I.is(Trait::IsTextureBarrier) && I.Outstanding < Textures.size()) {
    uint32_t Last = Textures[Textures.size() - 1 - I.Outstanding];
    Consider(
        {Issues[Last].Cycle + M.latency(F[Last], 0), Issue::Texture, Last});
  }
  return Result;
}

std::vector<Issue> Estimator::run() {
  Issues.reserve(F.size());
  for (auto [Index, I] : enumerate(F.instrs())) {
    Issues.push_back(place(Index));
    Board.issue(Index, Issues.back().Cycle);
    LastOnUnit[M.unit(I)] = Index;
    if (I.is(Trait::IsTexture))
      Textures.push_back(Index);
  }
  return std::move(Issues);
}

std::vector<Issue> estimateTimeline(const FunctionCode &F) {
  return Estimator(F).run();
}

} // namespace llvm::Fermi
