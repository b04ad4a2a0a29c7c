//===- Disasm.cpp - fermi-cubin disasm ------------------------------------===//

#include "Input.h"

using namespace llvm;
using namespace fermi;

static Error run();

static Command Disasm("disasm", "Write source that assembles to the same bytes",
                      run);
static InputOptions Options(Disasm);
static cl::opt<std::string> Output("o", cl::init("-"),
                                   cl::desc("The file to write"),
                                   cl::value_desc("file"), cl::sub(Disasm));

static Error run() {
  return forEachUnit(
      Options, Output,
      [](const Unit &U, raw_ostream &Out, raw_ostream &Err) -> Error {
        auto Source = disassemble(U.Image, U.readOptions());
        if (!Source)
          return Source.takeError();
        U.printWarnings(std::move(Source->Warnings), Err);
        Out << Source->Value;
        return Error::success();
      });
}
