//===- InOrder.h - Parallel work with ordered results ---------------------===//

#ifndef FERMI_TOOLS_FERMI_CUBIN_INORDER_H
#define FERMI_TOOLS_FERMI_CUBIN_INORDER_H

#include "llvm/Support/Parallel.h"
#include <condition_variable>
#include <map>
#include <mutex>

namespace fermi {

/// Calls Work(0) to Work(Count - 1) on \p Threads cores, or all for 0, and
/// gives each result to \p Deliver, one at a time and in order.
template <typename WorkFn, typename DeliverFn>
void forEachInOrder(size_t Count, unsigned Threads, WorkFn Work,
                    DeliverFn Deliver) {
  size_t Workers = llvm::parallel::strategy.compute_thread_count();
  if (Threads)
    Workers = std::min<size_t>(Workers, Threads);
  // Work runs only so far ahead of delivery, which bounds what waits in memory.
  const size_t Window = 8 * Workers;

  std::mutex Mutex;
  std::condition_variable Advanced;
  std::map<size_t, decltype(Work(0))> Waiting;
  size_t Started = 0;
  size_t Delivered = 0;
  llvm::parallelFor(0, std::min(Workers, Count), [&](size_t) {
    std::unique_lock Lock(Mutex);
    while (Started != Count) {
      size_t Index = Started++;
      Advanced.wait(Lock, [&] { return Index < Delivered + Window; });
      Lock.unlock();
      auto Result = Work(Index);
      Lock.lock();
      Waiting.emplace(Index, std::move(Result));
      while (auto Next = Waiting.extract(Delivered)) {
        Deliver(Next.mapped());
        ++Delivered;
      }
      Advanced.notify_all();
    }
  });
}

} // namespace fermi

#endif // FERMI_TOOLS_FERMI_CUBIN_INORDER_H
