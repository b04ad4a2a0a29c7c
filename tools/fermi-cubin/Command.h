//===- Command.h - A subcommand of fermi-cubin ----------------------------===//
//
// A subcommand is one file with a static Command and its options, as
// Extract.cpp shows, and one line in CMakeLists.txt.
//
//===----------------------------------------------------------------------===//

#ifndef FERMI_TOOLS_FERMI_CUBIN_COMMAND_H
#define FERMI_TOOLS_FERMI_CUBIN_COMMAND_H

#include "Support/Tool.h"

namespace fermi {

class Command : public llvm::cl::SubCommand {
public:
  /// main() calls \p Run if the user names this command, and prints its error.
  Command(llvm::StringRef Name, llvm::StringRef Description,
          llvm::Error (*Run)());

  llvm::Error (*const Run)();
};

} // namespace fermi

#endif // FERMI_TOOLS_FERMI_CUBIN_COMMAND_H
