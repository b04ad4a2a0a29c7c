//===- FermiCodeBuffer.cpp - A section of code in the making --------------===//

#include "Streamer/FermiCodeBuffer.h"
#include "MCTargetDesc/FermiEncoding.h"
#include "MCTargetDesc/FermiMCTargetDesc.h"
#include "llvm/MC/MCExpr.h"

using namespace llvm;
using namespace llvm::Fermi;

static bool namesVirtualRegister(const MCInst &Inst, const Form &F) {
  for (auto [Op, Info] : zip(Inst, F.Operands))
    if (isVirtualOperand(Info, Op))
      return true;
  return false;
}

void CodeBuffer::addInstruction(const MCInst &Inst, Timing T, SMLoc Loc) {
  uint32_t Index = Items.size();
  const Form *F = getForm(Inst.getOpcode());
  CodeItem &Item = Items.emplace_back();
  Item.Loc = Loc;
  Item.Size = F ? F->Size : getSize(Inst);
  Item.Opcode = Inst.getOpcode();
  Item.Timing = T;
  if (F && namesVirtualRegister(Inst, *F))
    Unassigned.push_back({Index, Inst});
  else
    setInstruction(Index, Inst);
}

void CodeBuffer::addEncoded(uint64_t Word, const Form &F, Timing T, SMLoc Loc) {
  CodeItem &Item = Items.emplace_back();
  Item.Word = Word;
  Item.Loc = Loc;
  Item.Size = F.Size;
  Item.Opcode = F.Opcode;
  Item.Timing = T;
}

void CodeBuffer::setInstruction(uint32_t Index, const MCInst &Inst) {
  CodeItem &Item = Items[Index];
  SmallVector<MCFixup, 2> OfInst;
  Item.Word = encode(Inst, &OfInst);
  for (const MCFixup &Fixup : OfInst)
    Fixups.push_back({Index, Fixup});

  if (const Form *F = getForm(Inst.getOpcode())) {
    noteUsage(Section.Usage, Item, Inst, *F, chip());
    return;
  }
  // A raw word needs its registers as much as any other.
  MCInst Decoded;
  if (const Form *F = decode(Item.Word, chip(), Decoded))
    noteUsage(Section.Usage, Item, Decoded, *F, chip());
}

/// How many barriers there must be for the one that \p Number names.
static unsigned countBarriers(const MCOperand &Number) {
  if (Number.isImm())
    return std::min<uint64_t>(Number.getImm() + 1, cubin::MaxBarriers);
  return Number.isReg() && Number.getReg() == RZ ? 1 : cubin::MaxBarriers;
}

void Fermi::noteUsage(CodeUsage &Usage, CodeItem &Item, const MCInst &Inst,
                      const Form &F, const cubin::Chip &Chip) {
  for (unsigned I = 0, E = F.Operands.size(); I != E; ++I) {
    const OperandInfo &Info = F.Operands[I];
    const MCOperand &Op = Inst.getOperand(I);
    if (Info.Kind == OperandKind::Register && isGPR(Op.getReg())) {
      // No operand covers more than four, so most cannot raise the count.
      unsigned First = Op.getReg() - R0;
      if (First + 4 <= Usage.Registers)
        continue;
      if (unsigned Count = getRegisterCount(Inst, F, I))
        Usage.Registers = std::max(Usage.Registers,
                                   std::min(First + Count, Chip.MaxRegisters));
    } else if (Info.Kind == OperandKind::Name &&
               uint64_t(Op.getImm()) < Info.Names->Names.size()) {
      StringRef Name = Info.Names->Names[Op.getImm()].Text;
      if (Name.consume_front("SR_CTAID.")) {
        Item.ReadsBlockIndex = true;
        Usage.ReadsBlockZ |= Name == "Z";
      }
    }
  }
  Item.IsExit = F.is(Trait::Exits);
  if (F.is(Trait::IsBarrier))
    if (OperandIndex Number = F.findOperand("a"); Number != NoOperand)
      Usage.Barriers =
          std::max(Usage.Barriers, countBarriers(Inst.getOperand(Number)));
}

void CodeBuffer::addLabel(MCSymbol &Symbol, bool IsExact) {
  Labels.push_back({&Symbol, uint32_t(Items.size()), IsExact});
}

static CodeItem makeItem(CodeItem::KindType Kind, uint64_t Word, uint32_t Size,
                         SMLoc Loc) {
  CodeItem Item;
  Item.Kind = Kind;
  Item.Word = Word;
  Item.Size = Size;
  Item.Loc = Loc;
  return Item;
}

void CodeBuffer::addFill(uint64_t Count, char Byte, SMLoc Loc) {
  if (!Count)
    return;
  Items.push_back(makeItem(CodeItem::Data, Data.size(), Count, Loc));
  Data.insert(Data.end(), Count, Byte);
}

void CodeBuffer::addData(StringRef Bytes, SMLoc Loc) {
  addFill(Bytes.size(), 0, Loc);
  copy(Bytes, Data.end() - Bytes.size());
}

void CodeBuffer::addValue(const MCExpr &Value, unsigned Size, SMLoc Loc) {
  Fixups.push_back(
      {uint32_t(Items.size()),
       MCFixup::create(0, &Value, MCFixup::getDataKindForSize(Size))});
  addFill(Size, 0, Loc);
}

void CodeBuffer::addAlignment(Align Alignment, unsigned MaxBytes, SMLoc Loc) {
  // nvdisasm starts every section with one, which has nothing to pad.
  if (!Items.empty())
    Items.push_back(
        makeItem(CodeItem::Alignment, Alignment.value(), MaxBytes, Loc));
}

void CodeBuffer::addOrigin(uint64_t Offset, SMLoc Loc) {
  Items.push_back(makeItem(CodeItem::Origin, Offset, 0, Loc));
}
