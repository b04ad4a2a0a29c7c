//===- Progress.h - A progress bar ----------------------------------------===//

#ifndef FERMI_TOOLS_FERMI_CUBIN_PROGRESS_H
#define FERMI_TOOLS_FERMI_CUBIN_PROGRESS_H

#include <chrono>
#include <cstddef>

namespace fermi {

/// A bar on standard error, if that is a terminal and the work takes a while.
class ProgressBar {
public:
  explicit ProgressBar(size_t Total);
  ~ProgressBar() { erase(); }

  /// Counts one more cubin as done.
  void advance();
  /// Clears the line for other text. The bar comes back when it advances.
  void erase();

private:
  size_t Total;
  size_t Done = 0;
  bool Enabled;
  bool Visible = false;
  std::chrono::steady_clock::time_point NextDrawing;
};

} // namespace fermi

#endif // FERMI_TOOLS_FERMI_CUBIN_PROGRESS_H
