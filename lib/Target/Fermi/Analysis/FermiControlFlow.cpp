//===- FermiControlFlow.cpp - Blocks and the ways between them ------------===//

#include "Analysis/FermiControlFlow.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include <numeric>

namespace llvm::Fermi {

static constexpr Trait EntryKinds[] = {Trait::ReturnEntry, Trait::BreakEntry,
                                       Trait::ContinueEntry,
                                       Trait::LongJumpEntry, Trait::SyncEntry};
static constexpr unsigned ReturnKind = 0;

/// The kind of stack entry that \p I pushes or pops, as an index of EntryKinds.
static std::optional<unsigned> getEntryKind(const Instr &I) {
  for (auto [Kind, T] : enumerate(EntryKinds))
    if (I.is(T))
      return Kind;
  return std::nullopt;
}

/// Visits each block once for each stack with which it can be entered.
class ControlFlow::Builder {
public:
  Builder(const FunctionCode &F, ControlFlow &Flow)
      : F(F), Flow(Flow), Budget(16 * int64_t(F.size()) + 4096),
        Pushed(F.size()), Popped(F.size()) {}

  void run();

private:
  /// A stack is the index of its top entry. Stacks share their lower entries.
  struct Entry {
    uint32_t Below = NoIndex;
    /// The instruction that pushed it. NoIndex for a stack's bottom.
    uint32_t Push = NoIndex;
    /// The number of the enclosing subroutine, or NoIndex.
    uint32_t Subroutine = NoIndex;
    /// The topmost entry of each kind.
    std::array<uint32_t, std::size(EntryKinds)> Top;
  };

  struct Subroutine {
    SmallVector<uint32_t, 2> Callers, Returners;
  };

  void findBlocks();
  uint32_t makeBottom(uint32_t Subroutine);
  uint32_t push(uint32_t Stack, uint32_t Index, unsigned Kind);
  void enqueue(uint32_t B, uint32_t Stack);
  void go(uint32_t From, uint32_t Index, Edge::KindType Kind, uint32_t Stack);
  void visit(uint32_t B, uint32_t Stack);
  void jump(uint32_t B, const Instr &I, uint32_t Stack);
  void call(uint32_t B, const Instr &I, uint32_t Stack);
  void pop(uint32_t B, unsigned Kind, uint32_t Stack);
  void linkReturns();
  bool spend(int64_t Work);

  const FunctionCode &F;
  ControlFlow &Flow;
  /// Bounds the work beyond one visit of each block, to keep it linear.
  int64_t Budget;
  std::vector<Entry> Entries;
  std::vector<std::pair<uint32_t, uint32_t>> Queue;
  std::vector<uint32_t> FirstStack;
  DenseSet<std::pair<uint32_t, uint32_t>> OtherStacks;
  /// By the block at which each starts.
  MapVector<uint32_t, Subroutine> Subroutines;
  bool SharesCode = false;
  std::vector<Edge> Edges;
  BitVector Pushed, Popped;
};

bool ControlFlow::Builder::spend(int64_t Work) {
  Budget -= Work;
  Flow.Complete = Budget >= 0;
  return Flow.Complete;
}

void ControlFlow::Builder::findBlocks() {
  Flow.BlockOf.reserve(F.size());
  bool Ended = true;
  for (auto [Index, I] : enumerate(F.instrs())) {
    if (Ended || I.IsLabel)
      Flow.Blocks.push_back({uint32_t(Index), 0});
    Flow.Blocks.back().End = Index + 1;
    Flow.BlockOf.push_back(Flow.Blocks.size() - 1);
    Ended = I.is(Trait::IsFlow) || !I.Form;
  }
  FirstStack.assign(Flow.Blocks.size(), NoIndex);
}

uint32_t ControlFlow::Builder::makeBottom(uint32_t Subroutine) {
  Entry &E = Entries.emplace_back();
  E.Subroutine = Subroutine;
  E.Top.fill(NoIndex);
  return Entries.size() - 1;
}

uint32_t ControlFlow::Builder::push(uint32_t Stack, uint32_t Index,
                                    unsigned Kind) {
  Entry E = Entries[Stack];
  E.Below = Stack;
  E.Push = Index;
  E.Top[Kind] = Entries.size();
  Entries.push_back(E);
  Pushed.set(Index);
  return E.Top[Kind];
}

void ControlFlow::Builder::enqueue(uint32_t B, uint32_t Stack) {
  Block &To = Flow.Blocks[B];
  if (!To.IsReachable)
    FirstStack[B] = Stack;
  else if (FirstStack[B] == Stack || !OtherStacks.insert({B, Stack}).second ||
           !spend(To.End - To.Begin))
    return;
  SharesCode |= To.IsReachable && To.Subroutine != Entries[Stack].Subroutine;
  To.Subroutine = std::min(To.Subroutine, Entries[Stack].Subroutine);
  To.IsReachable = true;
  Queue.emplace_back(B, Stack);
}

void ControlFlow::Builder::go(uint32_t From, uint32_t Index,
                              Edge::KindType Kind, uint32_t Stack) {
  if (Index == NoIndex) {
    Flow.Blocks[From].Leaves = true;
  } else if (Index == F.size()) {
    Flow.Blocks[From].RunsOffEnd = true;
  } else {
    Edges.push_back({From, Flow.BlockOf[Index], Kind});
    enqueue(Flow.BlockOf[Index], Stack);
  }
}

void ControlFlow::Builder::jump(uint32_t B, const Instr &I, uint32_t Stack) {
  if (I.Target != NoIndex)
    return go(B, I.Target, Edge::Taken, Stack);

  if (I.IsIndirect) {
    Flow.Guessed = true;
    if (spend(F.indirectTargets().size()))
      for (uint32_t Index : F.indirectTargets())
        go(B, Index, Edge::Possible, Stack);
    if (!I.is(Trait::IsAbsolute) && !F.indirectTargets().empty())
      return;
  }
  Flow.Blocks[B].Leaves = true;
  // After PRET, a jump out of the function is a call.
  if (uint32_t Top = Entries[Stack].Top[ReturnKind]; Top != NoIndex) {
    Entry E = Entries[Top];
    Popped.set(E.Push);
    go(B, F[E.Push].Target, Edge::OverExternalCall, E.Below);
  }
}

void ControlFlow::Builder::call(uint32_t B, const Instr &I, uint32_t Stack) {
  uint32_t After = Flow.Blocks[B].End;
  if (I.Target >= F.size()) {
    Flow.Blocks[B].Leaves = true;
    return go(B, After, Edge::OverExternalCall, Stack);
  }
  uint32_t Callee = Flow.BlockOf[I.Target];
  SmallVectorImpl<uint32_t> &Callers = Subroutines[Callee].Callers;
  if (Callers.empty())
    enqueue(Callee, makeBottom(Flow.NumSubroutines++));
  Callers.push_back(B);
  Edges.push_back({B, Callee, Edge::Call});
  go(B, After, Edge::OverCall, Stack);
}

void ControlFlow::Builder::pop(uint32_t B, unsigned Kind, uint32_t Stack) {
  Entry Current = Entries[Stack];
  if (Current.Top[Kind] != NoIndex) {
    Entry E = Entries[Current.Top[Kind]];
    Popped.set(E.Push);
    go(B, F[E.Push].Target, Edge::Taken, E.Below);
  } else if (Kind != ReturnKind) {
    Flow.Unmatched.push_back(Flow.Blocks[B].End - 1);
  } else if (Current.Subroutine != NoIndex) {
    Subroutines.begin()[Current.Subroutine].second.Returners.push_back(B);
  } else {
    Flow.Blocks[B].Leaves = !F.isKernel();
  }
}

void ControlFlow::Builder::visit(uint32_t B, uint32_t Stack) {
  uint32_t End = Flow.Blocks[B].End;
  for (uint32_t Index = Flow.Blocks[B].Begin; Index != End; ++Index)
    if (F[Index].is(Trait::IsPush))
      if (std::optional<unsigned> Kind = getEntryKind(F[Index]))
        Stack = push(Stack, Index, *Kind);

  const Instr &I = F[End - 1];
  Flow.Guessed |= !I.Form;
  std::optional<unsigned> Pops =
      I.is(Trait::IsFlow) ? getEntryKind(I) : std::nullopt;
  bool GoesOn = I.IsConditional;
  if (I.is(Trait::Jumps))
    jump(B, I, Stack);
  else if (I.is(Trait::Calls))
    call(B, I, Stack);
  else if (Pops)
    pop(B, *Pops, Stack);
  else if (!I.is(Trait::Exits) && !I.is(Trait::Returns))
    GoesOn = true;
  if (GoesOn)
    go(B, End, Edge::Next, Stack);
}

void ControlFlow::Builder::linkReturns() {
  for (auto &[Start, S] : Subroutines) {
    if (!spend(int64_t(S.Callers.size()) * S.Returners.size()))
      return;
    for (uint32_t From : S.Returners)
      for (uint32_t Caller : S.Callers)
        if (Caller + 1 != Flow.Blocks.size())
          Edges.push_back({From, Caller + 1, Edge::Return});
  }
}

void ControlFlow::Builder::run() {
  findBlocks();
  if (F.size() != 0)
    enqueue(0, makeBottom(NoIndex));
  // Breadth first, so that a loop that keeps pushing starves nothing else.
  for (size_t Next = 0; Next != Queue.size(); ++Next)
    visit(Queue[Next].first, Queue[Next].second);
  linkReturns();
  for (Block &B : Flow.Blocks)
    if (SharesCode && B.inSubroutine())
      B.Subroutine = 0;

  auto Key = [](const Edge &E) { return std::tuple(E.From, E.To, E.Kind); };
  sort(Edges, [&](const Edge &A, const Edge &B) { return Key(A) < Key(B); });
  auto Same = [&](const Edge &A, const Edge &B) { return Key(A) == Key(B); };
  Edges.erase(llvm::unique(Edges, Same), Edges.end());
  Flow.Out.fill(Edges, Flow.Blocks.size(), &Edge::From);
  Flow.In.fill(Edges, Flow.Blocks.size(), &Edge::To);

  append_range(Flow.Unmatched, Pushed.reset(Popped).set_bits());
  sort(Flow.Unmatched);
  Flow.Unmatched.erase(llvm::unique(Flow.Unmatched), Flow.Unmatched.end());
}

void ControlFlow::EdgeLists::fill(ArrayRef<Edge> All, size_t NumBlocks,
                                  uint32_t Edge::*Key) {
  Starts.assign(NumBlocks + 1, 0);
  for (const Edge &E : All)
    ++Starts[E.*Key];
  std::partial_sum(Starts.begin(), Starts.end(), Starts.begin());
  Edges.resize(All.size());
  for (const Edge &E : reverse(All))
    Edges[--Starts[E.*Key]] = E;
}

ControlFlow::ControlFlow(const FunctionCode &F) { Builder(F, *this).run(); }

Condition getEdgeCondition(const FunctionCode &F, const ControlFlow &Flow,
                           const Edge &E) {
  const Instr &I = F[Flow.blocks()[E.From].End - 1];
  bool OnlyTransfers = I.is(Trait::Jumps) || I.is(Trait::Exits) ||
                       (I.is(Trait::IsFlow) && getEntryKind(I));
  // No source says whether the guard of an ordinary instruction holds for its
  // `.S` too.
  if (I.is(Trait::SyncEntry))
    OnlyTransfers = I.is(Trait::IsFlow) && I.is(Trait::IsNop);
  if (I.Guard.isAlways() || !OnlyTransfers)
    return {};
  if (E.Kind == Edge::Taken)
    return I.Guard;
  return E.Kind == Edge::Next && I.GuardDecides ? I.Guard.opposite()
                                                : Condition();
}

} // namespace llvm::Fermi
