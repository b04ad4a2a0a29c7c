//===- Main.cpp - The tool for binaries -----------------------------------===//

#include "Command.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace fermi;

static SmallVectorImpl<Command *> &getCommands() {
  static SmallVector<Command *> Commands;
  return Commands;
}

Command::Command(StringRef Name, StringRef Description, Error (*Run)())
    : SubCommand(Name, Description), Run(Run) {
  getCommands().push_back(this);
}

static Error run() {
  SmallVector<StringRef> Names;
  for (Command *C : getCommands()) {
    if (*C)
      return C->Run();
    Names.push_back(C->getName());
  }
  llvm::sort(Names);
  return createStringError("expected a command: " + join(Names, ", ") +
                           "; see --help");
}

int main(int Argc, char **Argv) {
  return runTool(Argc, Argv,
                 "Reads, checks and edits cubins for NVIDIA Fermi and Kepler\n",
                 run);
}
