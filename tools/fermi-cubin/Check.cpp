//===- Check.cpp - fermi-cubin check --------------------------------------===//

#include "fermi/Check.h"
#include "Input.h"
#include <atomic>

using namespace llvm;
using namespace fermi;

static Error run();
static Command Check("check", "Report the hazards in each function", run);
static InputOptions Options(Check);
static cl::list<std::string> Warn("warn", cl::CommaSeparated,
                                  cl::desc("Turn on these warnings, or all"),
                                  cl::value_desc("names"), cl::sub(Check));
static cl::list<std::string> NoWarn("no-warn", cl::CommaSeparated,
                                    cl::desc("Turn off these warnings, or all"),
                                    cl::value_desc("names"), cl::sub(Check));
static cl::opt<bool> FatalWarnings("fatal-warnings",
                                   cl::desc("Fail after a warning too"),
                                   cl::sub(Check));

static Error run() {
  std::atomic<bool> Failed = false;
  auto CheckUnit = [&](const Unit &U, raw_ostream &,
                       raw_ostream &Err) -> Error {
    CheckOptions Chosen{Warn, NoWarn, U.Function.str(), Options.Binary, U.Name};
    Expected<std::vector<Diagnostic>> Found = check(U.Image, Chosen);
    if (!Found)
      return Found.takeError();
    for (const Diagnostic &D : *Found) {
      D.print(Err);
      if (FatalWarnings || D.Severity == Severity::Error)
        Failed = true;
    }
    return Error::success();
  };
  if (Error Failure = forEachUnit(Options, "-", CheckUnit))
    return Failure;
  return Failed ? makeReportedError() : Error::success();
}
