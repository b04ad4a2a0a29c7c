//===- FermiVariables.cpp - Places for variables --------------------------===//
//
// The part of FermiTargetStreamer that lays out parameters, variables and the
// handles of textures. In a loadable cubin a shared variable is just a number;
// in an object it is a symbol, since nvlink places it.
//
//===----------------------------------------------------------------------===//

#include "Streamer/FermiTargetStreamer.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"

using namespace llvm;
using namespace llvm::Fermi;

Error FermiTargetStreamer::checkLimit(StringRef What, uint64_t Bytes,
                                      uint64_t Limit) {
  if (Bytes <= (Program.IsUnchecked ? UINT32_MAX : Limit))
    return Error::success();
  return createStringError("this makes " + Twine(Bytes) + " bytes of " + What +
                           ", and the limit is " + Twine(Limit));
}

Expected<Address> FermiTargetStreamer::emitVariable(const Variable &V) {
  bool HasData = V.Space == Space::Constant || V.Space == Space::Global;
  if (!V.Values.empty() && (!HasData || V.IsExternal))
    return createStringError("only a '.const' or '.global' variable of this "
                             "file can have a value");
  if ((V.Binding || V.IsExternal) &&
      (V.Space == Space::Parameter || V.Space == Space::Local))
    return createStringError("a parameter or local variable has no linkage");
  if (V.Binding && Function && V.Space != Space::Global)
    return createStringError(
        "a function's own variable has no linkage; declare it at file level");

  if (V.IsExternal && V.Space == Space::Shared && !isRelocatable())
    return emitDynamicShared(V);
  if (V.IsExternal) {
    if (V.Space == Space::Constant && !isRelocatable())
      return createStringError("only nvlink can place another object's "
                               "constant; add '.elftype rel'");
    MCSymbol &Symbol = *getContext().getOrCreateSymbol(V.Name);
    declareVariable(Symbol, V);
    return Address{&Symbol};
  }

  switch (V.Space) {
  case Space::Parameter:
    return emitParameter(V);
  case Space::Local:
    return emitLocal(V);
  case Space::Shared:
    return emitShared(V);
  case Space::Constant:
    return emitConstant(V);
  case Space::Global:
    break;
  }
  return emitGlobal(V);
}

Expected<Address> FermiTargetStreamer::emitParameter(const Variable &V) {
  if (!Function || !Function->IsKernel)
    return createStringError(
        "'.param' must be inside a '.kernel'; a '.func' gets its arguments in "
        "registers, from R4 on");
  if (!Function->Handles.empty())
    return createStringError(
        "parameters must come before the kernel's textures and surfaces");
  uint64_t Offset = alignTo(Function->ParameterBytes, V.Alignment);
  if (V.Offset) {
    if (*V.Offset < Function->ParameterBytes && !Program.IsUnchecked)
      return createStringError("the parameters before this one end at " +
                               Twine(Function->ParameterBytes));
    Offset = *V.Offset;
  }
  if (Error E =
          checkLimit("parameters", Offset + V.Size, cubin::MaxParameterBytes))
    return E;
  if (!isUInt<14>(V.Size) || !isUInt<16>(Offset + V.Size) ||
      !isUInt<16>(Function->Parameters.size()))
    return createStringError("a cubin cannot describe a parameter of 16 KiB or "
                             "more, nor 64 KiB of them");
  Function->Parameters.push_back({uint32_t(Offset), uint32_t(V.Size),
                                  V.PointeeLog2Alignment, V.PointeeSpace});
  Function->ParameterBytes =
      std::max<uint32_t>(Function->ParameterBytes, Offset + V.Size);
  return Address{nullptr, uint32_t(header().chip().ParameterBase + Offset)};
}

Expected<Address> FermiTargetStreamer::emitLocal(const Variable &V) {
  if (!Function)
    return createStringError("a '.local' variable must be inside a function");
  RoutineDecl &Routine = Function->Routines.back();
  uint64_t Offset = alignTo(Routine.LocalBytes, V.Alignment);
  // ptxas keeps the stack pointer a multiple of 8.
  uint64_t Frame = alignTo(Offset + V.Size, std::max(V.Alignment, Align(8)));
  if (Error E = checkLimit("local memory", Frame, cubin::MaxLocalBytes))
    return E;
  Routine.LocalBytes = Offset + V.Size;
  Routine.Frame = std::max<uint32_t>(Routine.Frame, Frame);
  return Address{nullptr, uint32_t(Offset)};
}

std::string FermiTargetStreamer::getSharedSectionName() const {
  if (!Function || !Function->IsKernel)
    return ".nv_debug.shared";
  return (".nv.shared." + Function->symbol().getName()).str();
}

Expected<Address> FermiTargetStreamer::emitShared(const Variable &V) {
  if (isRelocatable()) {
    MCSymbol &Symbol = getVariableSymbol(V);
    if (Expected<uint64_t> At = allocate(getSharedSectionName(), V, &Symbol);
        !At)
      return At.takeError();
    declareVariable(Symbol, V);
    declare(Symbol).SharedAlignment = V.Alignment.value();
    return Address{&Symbol};
  }

  if (Function && Function->IsKernel) {
    Expected<uint64_t> Offset = allocate(getSharedSectionName(), V, nullptr);
    if (!Offset)
      return Offset.takeError();
    return Address{nullptr, uint32_t(*Offset)};
  }
  if (!Program.Functions.empty())
    return createStringError(
        "a '.shared' variable must be inside a kernel, or before the first "
        "function to be in every kernel");
  uint64_t Offset = alignTo(CommonShared.Size, V.Alignment);
  if (Error E =
          checkLimit("shared memory", Offset + V.Size, cubin::MaxSharedBytes))
    return E;
  CommonShared.Size = Offset + V.Size;
  CommonShared.Alignment = std::max(CommonShared.Alignment, V.Alignment);
  return Address{nullptr, uint32_t(Offset)};
}

Expected<Address> FermiTargetStreamer::emitDynamicShared(const Variable &V) {
  if (!Function || !Function->IsKernel)
    return createStringError("dynamic shared memory starts at another address "
                             "in each kernel, so declare it there");
  Variable Start;
  Start.Space = Space::Shared;
  if (Expected<uint64_t> At = allocate(getSharedSectionName(), Start, nullptr);
      !At)
    return At.takeError();
  MCSymbol &Symbol = getVariableSymbol(V);
  DynamicShared.push_back(&Symbol);
  DynamicAlignment = std::max({DynamicAlignment, V.Alignment, Align(16)});
  return Address{&Symbol};
}

Error FermiTargetStreamer::beginSharedMemory() {
  if (!CommonShared.Size)
    return Error::success();
  CommonShared.Space = Space::Shared;
  return allocate(getSharedSectionName(), CommonShared, nullptr).takeError();
}

void FermiTargetStreamer::endSharedMemory() {
  Variable Start;
  Start.Space = Space::Shared;
  Start.Alignment = std::exchange(DynamicAlignment, Align());
  for (MCSymbol *Symbol : DynamicShared)
    if (Error E = allocate(getSharedSectionName(), Start, Symbol).takeError())
      getContext().reportError(loc(), toString(std::move(E)));
  DynamicShared.clear();
}

Expected<Address> FermiTargetStreamer::emitConstant(const Variable &V) {
  const cubin::Chip &Chip = header().chip();
  if (Function && !Function->IsKernel && !isRelocatable())
    return createStringError(
        "only nvlink can give a '.func' constants of its own; declare this at "
        "file level, or add '.elftype rel'");
  std::string Section =
      ".nv.constant" + std::to_string(Function ? cubin::getKernelBank(Chip)
                                               : cubin::getProgramBank(Chip));
  if (Function)
    Section += ("." + Function->symbol().getName()).str();
  MCSymbol &Symbol = getVariableSymbol(V);
  if (Error E = allocate(Section, V, &Symbol).takeError())
    return E;
  if (!Function || isRelocatable())
    declareVariable(Symbol, V);
  return Address{&Symbol};
}

Expected<Address> FermiTargetStreamer::emitGlobal(const Variable &V) {
  MCSymbol &Symbol = *getContext().getOrCreateSymbol(V.Name);
  StringRef Section = V.Values.empty() ? ".nv.global" : ".nv.global.init";
  if (Error E = allocate(Section, V, &Symbol).takeError())
    return E;
  declareVariable(Symbol, V);
  return Address{&Symbol};
}

/// Returns the offset, which is exact unless `.section` has added to it too.
Expected<uint64_t> FermiTargetStreamer::allocate(StringRef SectionName,
                                                 const Variable &V,
                                                 MCSymbol *Symbol) {
  Expected<SectionDecl &> Section = getSection(SectionName);
  if (!Section)
    return Section.takeError();
  uint64_t Offset = alignTo(Section->VariableBytes, V.Alignment);
  uint64_t End = Offset + V.Size;
  if (V.Space == Space::Shared) {
    if (Section->IsStated)
      return createStringError("'.shared' cannot add to '" + SectionName +
                               "', which '.section' has named");
    if (Error E = checkLimit("shared memory", End, cubin::MaxSharedBytes))
      return E;
  } else if (V.Space == Space::Constant) {
    if (Error E = checkLimit("constants in one bank", End, cubin::MaxBankBytes))
      return E;
  }
  Section->VariableBytes = End;

  pushSection();
  switchSection(*Section);
  if (Streamer.isObj())
    Streamer.emitValueToAlignment(
        std::max(V.Alignment, Align(V.Space == Space::Constant ? 4 : 1)));
  Error Result = Symbol ? defineLabel(*Symbol, false) : Error::success();
  if (Streamer.isObj()) {
    for (const MCExpr *Value : V.Values)
      Streamer.emitValue(Value, V.ElementSize, loc());
    Streamer.emitZeros(V.Size - V.Values.size() * V.ElementSize);
  }
  cantFail(popSection());
  if (Result)
    return Result;
  return Offset;
}

MCSymbol &FermiTargetStreamer::getVariableSymbol(const Variable &V) {
  if (!Function)
    return *getContext().getOrCreateSymbol(V.Name);
  return *getContext().getOrCreateSymbol("$" + Function->symbol().getName() +
                                         "$" + V.Name);
}

void FermiTargetStreamer::declareVariable(MCSymbol &Symbol, const Variable &V) {
  SymbolDecl &Decl = declare(Symbol);
  Decl.Type = ELF::STT_OBJECT;
  Decl.Size = MCConstantExpr::create(V.Size, getContext());
  if (V.Binding)
    Decl.Binding = V.Binding;
  if (V.IsManaged)
    Decl.Other |= cubin::STO_CUDA_MANAGED;
  if (!isRelocatable())
    return;
  Decl.Type = cubin::STT_CUDA_OBJECT;
  if (V.Space == Space::Shared)
    Decl.Other |= cubin::STO_CUDA_SHARED;
  else if (V.Space == Space::Global)
    Decl.Other |= cubin::STO_CUDA_GLOBAL;
  else if (Function && !V.IsExternal)
    Decl.Other |= cubin::STO_CUDA_CONSTANT | cubin::STO_CUDA_INTERNAL;
  else
    Decl.Other |= cubin::STO_CUDA_CONSTANT;
}

Error FermiTargetStreamer::declareHandle(MCSymbol &Symbol, uint8_t Type) {
  SymbolDecl &Decl = declare(Symbol);
  if (Symbol.isVariable() || Symbol.isDefined() ||
      (Decl.Type != ELF::STT_NOTYPE && Decl.Type != Type))
    return createStringError("'" + Symbol.getName() +
                             "' is already something else");
  Decl.Type = Type;
  return Error::success();
}

Expected<uint32_t>
FermiTargetStreamer::bindHandle(MCSymbol &Symbol, uint8_t Type,
                                std::optional<uint32_t> Offset) {
  if (!Function || !Function->IsKernel)
    return createStringError("only a kernel has handles");
  const cubin::Chip &Chip = header().chip();
  if (!Chip.HasControlWords) {
    if (Type != cubin::STT_CUDA_TEXTURE)
      return createStringError("how " + Chip.Name +
                               " binds a sampler or surface is not known; "
                               "state its records with '.attribute'");
    uint32_t Next =
        Function->Handles.empty() ? 0 : Function->Handles.back().Offset + 1;
    Function->Handles.push_back({&Symbol, Type, Offset.value_or(Next)});
    return Function->Handles.back().Offset;
  }

  uint32_t FirstFree = Chip.ParameterBase + Function->ParameterBytes;
  uint64_t At = Offset.value_or(
      alignTo(std::max(FirstFree, Function->BankBytes), Align(4)));
  if (At % 4 || At < FirstFree)
    return createStringError("a handle's offset must be a multiple of 4, after "
                             "the parameters, which end at 0x" +
                             Twine::utohexstr(FirstFree));
  uint64_t End =
      At + (Type == cubin::STT_CUDA_SURFACE ? cubin::SurfaceDescriptorSize : 4);
  if (Error E = checkLimit("constants in one bank", End, cubin::MaxBankBytes))
    return E;
  Function->BankBytes = std::max<uint32_t>(Function->BankBytes, End);
  Function->Handles.push_back({&Symbol, Type, uint32_t(At)});
  return At;
}
