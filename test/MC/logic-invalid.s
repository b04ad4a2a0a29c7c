// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_20 %s 2>&1 | %{errors} %s --check-prefixes=CHECK,GF100
// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_35 %s 2>&1 | %{errors} %s --check-prefixes=CHECK,GK110

LOP R0, R1, R2;
// CHECK: :[[#@LINE-1]]:1: error: LOP needs one more modifier: AND, OR, XOR or PASS_B

LOP.AND R0, R1, 0xff0000;
// CHECK: :[[#@LINE-1]]:17: error: 0xff0000 does not fit 20 bits (-0x80000 to 0x7ffff); LOP32I takes 32

LOP.AND R0, -R1, R2;
// CHECK: :[[#@LINE-1]]:13: error: LOP has no bit for '-' on this operand

SHL.U16 R0, R1, 2;
// CHECK: :[[#@LINE-1]]:4: error: SHL has no modifier '.U16'; it takes W, X or S

SHR.XHI R0, R1, 2;
// GF100: :[[#@LINE-1]]:4: error: SHR has no encoding for '.XHI'

SHF.L R0, R1, 64, R2;
// GF100: :[[#@LINE-1]]:1: error: SHF is not on sm_20; the first chip that has it is sm_32
// GK110: :[[#@LINE-2]]:15: error: 0x40 does not fit 6 bits (0x0 to 0x3f)

POPC R0.CC, R1, R2;
// CHECK: :[[#@LINE-1]]:6: error: this operand of POPC cannot have '.CC'
