//===- FermiMCAsmInfo.h - Syntax of the language --------------------------===//

#ifndef FERMI_MCTARGETDESC_FERMIMCASMINFO_H
#define FERMI_MCTARGETDESC_FERMIMCASMINFO_H

#include "llvm/MC/MCAsmInfoELF.h"

namespace llvm {
class Triple;

namespace Fermi {
/// The specifiers of an MCSpecifierExpr.
enum Specifier : uint16_t {
  S_None,
  /// `32@lo(x)` and `32@hi(x)`: the halves of an address.
  S_Lo,
  S_Hi,
  /// c[`(x)]: the offset of a constant operand, whose bank is that of x too.
  S_Constant,
  /// `fun@R_CUDA_G64(x)`: the generic address of a variable, as a datum.
  S_Generic,
  /// `index@(x)`: the place of x in the symbol table.
  S_Index,
  /// `str_index@("x")`: the offset in `.strtab` of the name of the symbol x.
  S_StringIndex,
};
} // namespace Fermi

class FermiMCAsmInfo : public MCAsmInfoELF {
public:
  explicit FermiMCAsmInfo(const Triple &TT);

  void printSpecifierExpr(raw_ostream &OS,
                          const MCSpecifierExpr &Expr) const override;
};

} // namespace llvm

#endif // FERMI_MCTARGETDESC_FERMIMCASMINFO_H
