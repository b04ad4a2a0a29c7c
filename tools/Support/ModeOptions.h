//===- ModeOptions.h - The flags for the assembler's modes ----------------===//

#ifndef FERMI_TOOLS_SUPPORT_MODEOPTIONS_H
#define FERMI_TOOLS_SUPPORT_MODEOPTIONS_H

#include "fermi/Assemble.h"
#include "llvm/Support/CommandLine.h"

namespace fermi {

/// The `-fermi-*` flags, which LLVM's own programs get too.
class ModeOptions {
public:
  explicit ModeOptions(
      llvm::cl::OptionCategory &Category,
      llvm::cl::SubCommand &Owner = llvm::cl::SubCommand::getTopLevel())
      : Language(
            "fermi-dialect", llvm::cl::desc("The language of the source"),
            llvm::cl::values(
                clEnumValN(Dialect::Native, "native",
                           "nvdisasm's (the default)"),
                clEnumValN(Dialect::Asfermi, "asfermi",
                           "asfermi's, and that of old cuobjdump listings"),
                clEnumValN(Dialect::KeplerAs, "kepleras", "KeplerAs's")),
            llvm::cl::cat(Category), llvm::cl::sub(Owner)),
        Unchecked("fermi-unchecked",
                  llvm::cl::desc("Accept all that has an encoding"),
                  llvm::cl::cat(Category), llvm::cl::sub(Owner)),
        Reschedule(
            "fermi-reschedule",
            llvm::cl::desc("Ignore timing prefixes and work them all out"),
            llvm::cl::cat(Category), llvm::cl::sub(Owner)) {}

  AssembleOptions get() const {
    AssembleOptions Options;
    Options.Dialect = Language;
    Options.Unchecked = Unchecked;
    Options.Reschedule = Reschedule;
    return Options;
  }

private:
  llvm::cl::opt<Dialect> Language;
  llvm::cl::opt<bool> Unchecked;
  llvm::cl::opt<bool> Reschedule;
};

} // namespace fermi

#endif // FERMI_TOOLS_SUPPORT_MODEOPTIONS_H
