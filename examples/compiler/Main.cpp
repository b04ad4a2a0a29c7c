//===- Main.cpp - The example compiler's command line ---------------------===//
//
// elementwise 'out = a*x + max(y, 0)' --scalars=a --chip=sm_35 -o out.cubin
//
//===----------------------------------------------------------------------===//

#include "Elementwise.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

static cl::OptionCategory Category("Options");
static cl::opt<std::string> Text(cl::Positional, cl::Required,
                                 cl::desc("'<name> = <expression>'"),
                                 cl::cat(Category));
static cl::opt<std::string> Chip("chip", cl::init("sm_35"),
                                 cl::desc("The chip to compile for"),
                                 cl::cat(Category));
static cl::list<std::string>
    Scalars("scalars", cl::CommaSeparated,
            cl::desc("The inputs that are one number, not an array"),
            cl::cat(Category));
static cl::opt<std::string> OutputPath("o", cl::Required,
                                       cl::desc("The cubin to write"),
                                       cl::cat(Category));

int main(int Argc, char **Argv) {
  cl::HideUnrelatedOptions(Category);
  cl::ParseCommandLineOptions(
      Argc, Argv, "Compiles an element-wise expression to a kernel\n");
  ExitOnError Check("elementwise: error: ");

  elementwise::Program P = Check(elementwise::parse(Text));
  std::string Cubin = Check(elementwise::compile(P, Chip, Scalars));
  Check(writeToOutput(OutputPath, [&](raw_ostream &OS) {
    OS << Cubin;
    return Error::success();
  }));
  return 0;
}
