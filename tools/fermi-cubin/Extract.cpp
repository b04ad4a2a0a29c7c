//===- Extract.cpp - fermi-cubin extract ----------------------------------===//

#include "Input.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace fermi;

static Error run();

static Command
    Extract("extract",
            "Write each cubin of a fat binary, object, archive or library",
            run);
static InputOptions Options(Extract);
static cl::opt<std::string> Folder("o", cl::Required,
                                   cl::desc("The folder to write to"),
                                   cl::value_desc("folder"), cl::sub(Extract));

static Error run() {
  Expected<Input> In = Input::open(Options, Input::Chips::All);
  if (!In)
    return In.takeError();
  if (!In->isContainer())
    return createFileError(
        In->file().getBufferIdentifier(),
        createStringError("expected a fat binary, or a host object, archive or "
                          "library"));
  if (std::error_code EC = sys::fs::create_directories(Folder))
    return createFileError(Folder, EC);

  return In->forEach(nulls(), [](const Unit &U, raw_ostream &, raw_ostream &) {
    SmallString<128> Path(Folder);
    sys::path::append(Path, U.EntryName);
    return writeOutput(Path, U.Image);
  });
}
