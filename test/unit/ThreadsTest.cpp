//===- ThreadsTest.cpp - Calls from several threads at once ---------------===//
//
// CI runs this under ThreadSanitizer too.
//
//===----------------------------------------------------------------------===//

#include "fermi/Builder.h"
#include "fermi/Check.h"
#include "fermi/Disassemble.h"
#include "gtest/gtest.h"
#include <thread>

using namespace llvm;
using namespace fermi;

/// All that one round of every call gives.
static std::string useEveryCall(unsigned Seed) {
  AssembleOptions Options;
  Options.Chip = Seed % 2 ? "sm_20" : "sm_35";
  Builder B = cantFail(Builder::create(Options));
  B.beginKernel("k");
  Operand Value = B.reg("value");
  B.emit("MOV32I", {Value, Seed});
  B.emit("STS", {Operand::at(B.shared("cell", 4)), Value});
  B.emit("EXIT");
  B.endFunction();
  std::string Cubin = cantFail(std::move(B).finish()).Value;

  Edit E;
  E.Function = "k";
  E.Offset = 8;
  E.Text = "NOP;";
  std::string Patched = cantFail(patch(Cubin, E)).Value;
  std::string All =
      cantFail(assemble(cantFail(disassemble(Patched)).Value)).Value;
  raw_string_ostream OS(All);
  cantFail(list(Patched, OS));
  OS << cantFail(check(Patched)).size()
     << toString(assemble("FADDD R0;").takeError());
  return All;
}

TEST(Threads, GiveWhatOneThreadDoes) {
  // The threads go first, so that they also race to set the library up.
  std::array<std::string, 8> Results;
  std::vector<std::thread> Threads;
  Threads.reserve(Results.size());
  for (unsigned I = 0; I != Results.size(); ++I)
    Threads.emplace_back([&, I] {
      for (int Round = 0; Round != 3; ++Round)
        Results[I] = useEveryCall(I);
    });
  for (std::thread &Thread : Threads)
    Thread.join();
  for (unsigned I = 0; I != Results.size(); ++I)
    EXPECT_TRUE(Results[I] == useEveryCall(I)) << I;
}
