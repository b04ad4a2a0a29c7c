//===- FermiSectionDirectives.cpp - Sections, symbols, relocations --------===//
//
// The low-level directives. LLVM has its own of some of these names, but they
// know neither NVIDIA's types nor nvdisasm's spelling.
//
//===----------------------------------------------------------------------===//

#include "AsmParser/FermiDirectives.h"
#include "Cubin/Relocations.h"
#include "MCTargetDesc/FermiMCTargetDesc.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"

using namespace llvm;
using namespace llvm::Fermi;

bool DirectiveParser::parseSectionFlags(uint64_t &Flags) {
  if (token().isNot(AsmToken::String))
    return parseNumber(Flags, UINT32_MAX, "a section's flags");
  for (char Letter : token().getStringContents()) {
    // SHF_WRITE, SHF_ALLOC and SHF_EXECINSTR are the three lowest bits.
    size_t Bit = StringRef("wax").find(Letter);
    if (Bit == StringRef::npos)
      return Parser.TokError("a section's flags are 'a', 'w' and 'x'");
    Flags |= 1 << Bit;
  }
  Parser.Lex();
  return false;
}

bool DirectiveParser::parseSectionType(uint64_t &Type) {
  static constexpr Keyword Types[] = {
      {"progbits", ELF::SHT_PROGBITS},
      {"nobits", ELF::SHT_NOBITS},
      {"note", ELF::SHT_NOTE},
      {"SHT_CUDA_INFO", cubin::SHT_CUDA_INFO},
      {"SHT_CUDA_CALLGRAPH", cubin::SHT_CUDA_CALLGRAPH},
      {"SHT_CUDA_PROTOTYPE", cubin::SHT_CUDA_PROTOTYPE},
      {"SHT_CUDA_GLOBAL", cubin::SHT_CUDA_GLOBAL},
      {"SHT_CUDA_GLOBAL_INIT", cubin::SHT_CUDA_GLOBAL_INIT},
      {"SHT_CUDA_LOCAL", cubin::SHT_CUDA_LOCAL},
      {"SHT_CUDA_SHARED", cubin::SHT_CUDA_SHARED},
      {"SHT_CUDA_RELOCINFO", cubin::SHT_CUDA_RELOCINFO}};
  Parser.parseOptionalToken(AsmToken::At);
  SMLoc Loc = token().getLoc();
  StringRef Name = token().getString().trim('"');
  if (unsigned Bank = 0; Name.consume_front("SHT_CUDA_CONSTANT_B") &&
                         !Name.getAsInteger(10, Bank) && Bank < 32) {
    Type = cubin::SHT_CUDA_CONSTANT0 + Bank;
    Parser.Lex();
    return false;
  }
  if (parseKeywordOrNumber(Type, Types, UINT32_MAX))
    return true;
  return is_contained<uint64_t>(
             {ELF::SHT_NULL, ELF::SHT_SYMTAB, ELF::SHT_REL, ELF::SHT_RELA},
             Type) &&
         Parser.Error(Loc, "the assembler makes sections of this type itself");
}

bool DirectiveParser::parseSection() {
  std::string Name;
  std::optional<uint64_t> Flags, Type;
  uint64_t Unique = MCSection::NonUniqueID;
  if (parseName(Name))
    return true;
  while (Unique == MCSection::NonUniqueID &&
         Parser.parseOptionalToken(AsmToken::Comma)) {
    bool Failed = false;
    if (consumeWord("unique"))
      Failed = Parser.parseComma() ||
               parseNumber(Unique, INT32_MAX, "a section's number");
    else if (!Flags)
      Failed = parseSectionFlags(Flags.emplace());
    else if (!Type)
      Failed = parseSectionType(Type.emplace());
    else
      Failed = Parser.TokError("expected 'unique'");
    if (Failed)
      return true;
  }
  if (parseEnd())
    return true;

  size_t SectionsBefore = out().program().Sections.size();
  Expected<SectionDecl &> Section = out().getSection(Name, Unique);
  if (!Section)
    return report(Section.takeError());
  uint64_t NewFlags = Flags.value_or(Section->Flags);
  uint64_t NewType = Type.value_or(Section->Type);
  if (out().program().Sections.size() == SectionsBefore &&
      (NewFlags != Section->Flags || NewType != Section->Type))
    return Parser.Error(Start, "'" + Name +
                                   "' has other flags or another type already");
  if ((NewFlags & ELF::SHF_EXECINSTR) && cubin::isReservedType(NewType))
    return Parser.Error(Start, "a code section must have bytes in the file");
  Section->Flags = NewFlags;
  Section->Type = NewType;
  Section->IsStated = true;
  if (Directive == ".pushsection")
    out().pushSection();
  out().switchSection(*Section);
  return false;
}

bool DirectiveParser::parseNamedSection() {
  if (parseEnd())
    return true;
  Expected<SectionDecl &> Section =
      out().getSection(Directive == ".data" ? ".nv.global.init" : ".text");
  if (!Section)
    return report(Section.takeError());
  out().switchSection(*Section);
  return false;
}

bool DirectiveParser::parsePopSection() {
  return parseEnd() || report(out().popSection());
}

bool DirectiveParser::parsePrevious() {
  return parseEnd() || report(out().switchToPreviousSection());
}

bool DirectiveParser::parseNoSection() {
  std::string Name;
  if (parseName(Name) || parseEnd())
    return true;
  out().program().OmittedSections.insert(Name);
  return false;
}

bool DirectiveParser::parseEntrySize() {
  return parseNumber(out().currentSection().EntrySize, UINT32_MAX,
                     "an entry's size") ||
         parseEnd();
}

bool DirectiveParser::parseSectionResource() {
  bool IsInfo = Directive == ".sectioninfo";
  StringRef Key = IsInfo ? "SHI_REGISTERS=" : "SHF_BARRIERS=";
  unsigned Max =
      IsInfo ? getChip(Host.subtarget()).MaxRegisters : cubin::MaxBarriers;
  SectionDecl &Section = out().currentSection();
  if (!Section.isCode())
    return Parser.Error(Start, "'" + Directive + "' must be in a code section");
  Parser.parseOptionalToken(AsmToken::At);
  StringRef Text = token().getString().trim('"').trim();
  unsigned Count = 0;
  if (!Text.consume_front(Key) || Text.getAsInteger(10, Count) || Count > Max)
    return Parser.TokError("expected @\"" + Key + "N\", with N up to " +
                           Twine(Max));
  Parser.Lex();
  unsigned &Least = IsInfo ? Section.Usage.Registers : Section.Usage.Barriers;
  Least = std::max(Least, Count);
  return parseEnd();
}

/// LLVM's `.fill` and `.org` cut their values to fit.
bool DirectiveParser::parseFill() {
  const MCExpr *Count = nullptr;
  uint64_t Size = 1;
  int64_t Value = 0;
  if (Parser.parseExpression(Count) ||
      (Parser.parseOptionalToken(AsmToken::Comma) &&
       parseNumber(Size, 8, "the size")) ||
      (Parser.parseOptionalToken(AsmToken::Comma) &&
       Parser.parseAbsoluteExpression(Value)) ||
      parseEnd())
    return true;
  if (Parser.getStreamer().isObj())
    Parser.getStreamer().emitFill(*Count, Size, Value, Start);
  return false;
}

bool DirectiveParser::parseOrigin() {
  const MCExpr *Offset = nullptr;
  uint64_t Fill = 0;
  if (Parser.parseExpression(Offset) ||
      (Parser.parseOptionalToken(AsmToken::Comma) &&
       parseNumber(Fill, UINT8_MAX, "the filler")) ||
      parseEnd())
    return true;
  if (Parser.getStreamer().isObj())
    Parser.getStreamer().emitValueToOffset(Offset, Fill, Start);
  return false;
}

bool DirectiveParser::parseBindingList() {
  do {
    MCSymbol *Symbol = nullptr;
    if (parseSymbol(Symbol))
      return true;
    out().declare(*Symbol).Binding = Directive == ".weak"    ? ELF::STB_WEAK
                                     : Directive == ".local" ? ELF::STB_LOCAL
                                                             : ELF::STB_GLOBAL;
  } while (Parser.parseOptionalToken(AsmToken::Comma));
  return parseEnd();
}

bool DirectiveParser::parseType() {
  static constexpr Keyword Types[] = {
      {"function", ELF::STT_FUNC},
      {"object", ELF::STT_OBJECT},
      {"notype", ELF::STT_NOTYPE},
      {"STT_CUDA_OBJECT", cubin::STT_CUDA_OBJECT},
      {"STT_CUDA_TEXTURE", cubin::STT_CUDA_TEXTURE},
      {"STT_CUDA_SAMPLER", cubin::STT_CUDA_SAMPLER},
      {"STT_CUDA_SURFACE", cubin::STT_CUDA_SURFACE}};
  MCSymbol *Symbol = nullptr;
  uint64_t Type = 0;
  if (parseSymbol(Symbol) || Parser.parseComma() ||
      parseKeywordOrNumber(Type, Types, 15) || parseEnd())
    return true;
  out().declare(*Symbol).Type = Type;
  return false;
}

bool DirectiveParser::parseSize() {
  MCSymbol *Symbol = nullptr;
  const MCExpr *Size = nullptr;
  if (parseSymbol(Symbol) || Parser.parseComma() ||
      Parser.parseExpression(Size))
    return true;
  std::optional<Align> Alignment;
  if ((Parser.parseOptionalToken(AsmToken::Comma) &&
       parseAlignment(Alignment.emplace())) ||
      parseEnd())
    return true;
  SymbolDecl &Decl = out().declare(*Symbol);
  Decl.Size = Size;
  if (Alignment && out().isRelocatable())
    Decl.SharedAlignment = Alignment->value();
  return false;
}

bool DirectiveParser::parseOther() {
  static constexpr Keyword Bits[] = {
      {"STO_CUDA_ENTRY", cubin::STO_CUDA_ENTRY},
      {"STO_CUDA_GLOBAL", cubin::STO_CUDA_GLOBAL},
      {"STO_CUDA_SHARED", cubin::STO_CUDA_SHARED},
      {"STO_CUDA_CONSTANT", cubin::STO_CUDA_CONSTANT},
      {"STO_CUDA_MANAGED", cubin::STO_CUDA_MANAGED},
      {"STV_DEFAULT", ELF::STV_DEFAULT},
      {"STV_INTERNAL", ELF::STV_INTERNAL},
      {"STV_HIDDEN", ELF::STV_HIDDEN},
      {"STV_PROTECTED", ELF::STV_PROTECTED}};
  MCSymbol *Symbol = nullptr;
  uint64_t Other = 0;
  if (parseSymbol(Symbol) || Parser.parseComma() ||
      parseKeywordOrNumber(Other, Bits, UINT8_MAX) || parseEnd())
    return true;
  out().declare(*Symbol).Other = Other;
  return false;
}

bool DirectiveParser::parseSymbolName() {
  MCSymbol *Symbol = nullptr;
  StringRef Name;
  if (parseSymbol(Symbol) || Parser.parseComma() || parseText(Name) ||
      parseEnd())
    return true;
  out().declare(*Symbol).FileName = Name;
  return false;
}

bool DirectiveParser::parseRelocationType(uint64_t &Type) {
  if (token().is(AsmToken::Integer))
    return parseNumber(Type, UINT32_MAX, "a relocation's type");
  const cubin::RelocationInfo *Info =
      cubin::findRelocationInfo(token().getString());
  if (!Info)
    return Parser.TokError(
        "expected a relocation's name, such as R_CUDA_64, or its number");
  Type = Info->Type;
  Parser.Lex();
  return false;
}

bool DirectiveParser::parseRelocation() {
  uint64_t Type = 0;
  if (parseRelocationType(Type) || Parser.parseComma())
    return true;
  // The symbol is read as one even if a register or a variable has its name.
  SMLoc Loc = token().getLoc();
  const MCExpr *Target = nullptr;
  if (token().is(AsmToken::Identifier) || token().is(AsmToken::String)) {
    MCSymbol *Symbol = nullptr;
    if (parseSymbol(Symbol))
      return true;
    Target = MCSymbolRefExpr::create(Symbol, context(), Loc);
  }
  if (!Target || token().is(AsmToken::Plus) || token().is(AsmToken::Minus)) {
    const MCExpr *Addend = nullptr;
    if (Parser.parseExpression(Addend))
      return true;
    Target = Target ? MCBinaryExpr::createAdd(Target, Addend, context(), Loc)
                    : Addend;
  }
  if (parseEnd())
    return true;
  out().emitRelocation(Type, *Target, Directive == ".rela");
  return false;
}

/// The `)=SYMBOL]` that closes a field of a handle.
bool DirectiveParser::parseHandleField(cubin::RelocationKind Kind) {
  MCSymbol *Symbol = nullptr;
  if (Parser.parseRParen() ||
      Parser.parseToken(AsmToken::Equal, "expected '='") ||
      parseSymbol(Symbol) || Parser.parseToken(AsmToken::RBrac, "expected ']'"))
    return true;
  out().emitRelocation(findRelocationInfo(Kind)->Type,
                       *MCSymbolRefExpr::create(Symbol, context()), false);
  return false;
}

/// `.word [20@lo(0x0)=TEXTURE]`, or with a sampler too,
/// `.word [0xfff00000@field([20@lo(0x0)=TEXTURE])=SAMPLER]`.
bool DirectiveParser::parseHandleWord() {
  auto Consume = [&](ArrayRef<StringRef> Tokens) {
    return all_of(Tokens, [&](StringRef Text) {
      return token().getString() == Text && (Parser.Lex(), true);
    });
  };
  Parser.Lex();
  bool HasSampler = Consume({"0xfff00000", "@", "field", "(", "["});
  if (!Consume({"20", "@", "lo", "(", "0x0"}))
    return Parser.TokError("expected [20@lo(0x0)=TEXTURE]");
  if (parseHandleField(cubin::RelocationKind::TextureHandle) ||
      (HasSampler && parseHandleField(cubin::RelocationKind::SamplerHandle)) ||
      parseEnd())
    return true;
  if (Parser.getStreamer().isObj())
    Parser.getStreamer().emitZeros(4);
  return false;
}

/// `.funblock fun@R_CUDA_SURF_HW_DESC(canvas)`
bool DirectiveParser::parseDescriptorBlock() {
  uint64_t Type = 0;
  MCSymbol *Symbol = nullptr;
  if (Parser.check(!consumeWord("fun"), "expected fun@RELOCATION(SYMBOL)") ||
      Parser.parseToken(AsmToken::At, "expected '@'"))
    return true;
  SMLoc Loc = token().getLoc();
  if (parseRelocationType(Type) ||
      Parser.parseToken(AsmToken::LParen, "expected '('") ||
      parseSymbol(Symbol) || Parser.parseRParen() || parseEnd())
    return true;
  const cubin::RelocationInfo *Info = cubin::findRelocationInfo(Type);
  if (!Info || Info->isInCode())
    return Parser.Error(Loc, "expected a relocation of data");
  out().emitRelocation(Type, *MCSymbolRefExpr::create(Symbol, context()),
                       false);
  if (Parser.getStreamer().isObj())
    Parser.getStreamer().emitZeros(Info->Width / 8);
  return false;
}
