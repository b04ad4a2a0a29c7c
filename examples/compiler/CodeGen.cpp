//===- CodeGen.cpp - A tree to a cubin ------------------------------------===//
//
// Each value gets a new virtual register. The library chooses the real ones,
// and on Kepler works out the stalls.
//
//===----------------------------------------------------------------------===//

#include "Elementwise.h"
#include "fermi/Builder.h"
#include <map>

using namespace llvm;
using namespace elementwise;
using fermi::Operand;

namespace {
class CodeGen {
public:
  CodeGen(fermi::Builder &B, bool IsFermi, ArrayRef<std::string> Scalars)
      : B(B), IsFermi(IsFermi), Scalars(Scalars) {}

  void emitKernel(const Program &P);

private:
  Operand emitIndex(const Operand &Count);
  Operand emitElementAddress(const std::string &Array);
  Operand emitInput(const std::string &Name);
  Operand emitValue(const Node &N);
  Operand emitSum(const Node &Left, const Node &Right);
  Operand define(StringRef Operation, std::vector<Operand> Sources);

  fermi::Builder &B;
  bool IsFermi;
  ArrayRef<std::string> Scalars;
  std::map<std::string, Operand> Parameters;
  std::map<std::string, Operand> Loaded;
  Operand Index = 0;
  Operand ElementSize = 0;
};
} // namespace

/// Emits an instruction that writes a new register, and returns that.
Operand CodeGen::define(StringRef Operation, std::vector<Operand> Sources) {
  Sources.insert(Sources.begin(), B.reg("value"));
  B.emit(Operation, Sources);
  return Sources.front();
}

/// This thread's element. Threads past the last one end here.
Operand CodeGen::emitIndex(const Operand &Count) {
  Operand BlockSize = Operand::constant(0, IsFermi ? 0x8 : 0x28);
  Operand Block = define("S2R", {Operand::named("SR_CTAID.X")});
  Operand Thread = define("S2R", {Operand::named("SR_TID.X")});
  Operand Element = define("IMAD", {Block, BlockSize, Thread});
  Operand Past = B.predicate("past");
  B.emit("ISETP.GE.U32.AND",
         {Past, Operand::pt(), Element, Count, Operand::pt()});
  B.emitIf(Past, "EXIT");
  return Element;
}

Operand CodeGen::emitElementAddress(const std::string &Array) {
  const Operand &Base = Parameters.at(Array);
  Operand Address = B.reg(Array + "_address", 2);
  B.emit("IMAD.U32.U32", {Address.with("CC"), Index, ElementSize, Base});
  B.emit("IMAD.U32.U32.HI.X", {Address + 1, Index, ElementSize, Base + 4});
  return Operand::at(Address);
}

Operand CodeGen::emitInput(const std::string &Name) {
  if (!Loaded.count(Name))
    Loaded.emplace(Name, is_contained(Scalars, Name)
                             ? define("MOV", {Parameters.at(Name)})
                             : define("LD.E", {emitElementAddress(Name)}));
  return Loaded.at(Name);
}

/// Fuses a product into the sum, as nvcc does by default.
Operand CodeGen::emitSum(const Node &Left, const Node &Right) {
  if (Left.Kind == Node::Multiply)
    return define("FFMA", {emitValue(Left.Operands[0]),
                           emitValue(Left.Operands[1]), emitValue(Right)});
  if (Right.Kind == Node::Multiply)
    return emitSum(Right, Left);
  return define("FADD", {emitValue(Left), emitValue(Right)});
}

Operand CodeGen::emitValue(const Node &N) {
  auto Value = [&](size_t I) { return emitValue(N.Operands[I]); };
  switch (N.Kind) {
  case Node::Number:
    return N.Value == 0 ? Operand::rz() : define("MOV32I", {N.Value});
  case Node::Name:
    return emitInput(N.Text);
  // Adding -0 changes no value, not even the sign of a zero.
  case Node::Negate:
    return define("FADD", {-Value(0), -Operand::rz()});
  case Node::Absolute:
    return define("FADD", {Value(0).abs(), -Operand::rz()});
  case Node::Add:
    return emitSum(N.Operands[0], N.Operands[1]);
  case Node::Multiply:
    return define("FMUL", {Value(0), Value(1)});
  case Node::Min:
    return define("FMNMX", {Value(0), Value(1), Operand::pt()});
  case Node::Max:
    return define("FMNMX", {Value(0), Value(1), !Operand::pt()});
  }
  llvm_unreachable("unknown kind of node");
}

void CodeGen::emitKernel(const Program &P) {
  B.beginKernel("elementwise");
  Operand Count = B.parameter("count", 4);
  Parameters.emplace(P.Output, B.parameter(P.Output, 8));
  for (const std::string &Name : P.Inputs)
    if (Name != P.Output)
      Parameters.emplace(
          Name, B.parameter(Name, is_contained(Scalars, Name) ? 4 : 8));

  Index = emitIndex(Count);
  ElementSize = define("MOV32I", {sizeof(float)});
  Operand Value = emitValue(P.Value);
  B.emit("ST.E", {emitElementAddress(P.Output), Value});
  B.emit("EXIT");
  B.endFunction();
}

Expected<std::string> elementwise::compile(const Program &P, StringRef Chip,
                                           ArrayRef<std::string> Scalars) {
  for (const std::string &Name : Scalars)
    if (Name == P.Output || !is_contained(P.Inputs, Name))
      return createStringError("'" + Name +
                               "' is not an input, so it cannot be a scalar");

  fermi::AssembleOptions Options;
  Options.Chip = Chip;
  Expected<fermi::Builder> B = fermi::Builder::create(Options);
  if (!B)
    return B.takeError();
  CodeGen(*B, Chip.starts_with("sm_2"), Scalars).emitKernel(P);
  auto Cubin = std::move(*B).finish();
  if (!Cubin)
    return Cubin.takeError();
  for (const fermi::Diagnostic &Warning : Cubin->Warnings)
    Warning.print(errs());
  return std::move(Cubin->Value);
}
