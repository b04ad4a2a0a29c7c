//===- List.cpp - fermi-cubin list ----------------------------------------===//

#include "Input.h"

using namespace llvm;
using namespace fermi;

static Error run();

static Command List("list", "Show each instruction with its address and word",
                    run);
static InputOptions Options(List);
static cl::opt<std::string> Output("o", cl::init("-"),
                                   cl::desc("The file to write"),
                                   cl::value_desc("file"), cl::sub(List));

static Error run() {
  return forEachUnit(Options, Output,
                     [](const Unit &U, raw_ostream &Out, raw_ostream &) {
                       return list(U.Image, Out, U.readOptions());
                     });
}
