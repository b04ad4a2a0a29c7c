//===- Progress.cpp - A progress bar --------------------------------------===//

#include "Progress.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace fermi;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

ProgressBar::ProgressBar(size_t Total)
    : Total(Total), Enabled(errs().is_displayed() && errs().has_colors()),
      NextDrawing(Clock::now() + 300ms) {}

void ProgressBar::advance() {
  ++Done;
  if (!Enabled || Clock::now() < NextDrawing)
    return;
  constexpr size_t Width = 30;
  size_t Filled = Width * Done / Total;
  errs() << "\r[" << std::string(Filled, '#')
         << std::string(Width - Filled, '.') << "] " << Done << '/' << Total
         << " cubins";
  Visible = true;
  NextDrawing = Clock::now() + 100ms;
}

void ProgressBar::erase() {
  if (std::exchange(Visible, false))
    errs() << "\r\033[K";
}
