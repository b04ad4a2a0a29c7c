// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_20 %s 2>&1 | %{errors} %s --check-prefixes=CHECK
// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_35 %s 2>&1 | %{errors} %s --check-prefixes=CHECK,GK110

VADD2 R0, R1.44, R2, R3;
// CHECK: :[[#@LINE-1]]:11: error: this operand of VADD2 cannot have '.44'; it takes 00, 01, 02, 03, 10, 11, 12, 13, 20, 21, 22, 23, 30, 31, 32 or 33

VADD4 R0, R1, 0x100, R3;
// CHECK: :[[#@LINE-1]]:15: error: 0x100 does not fit 8 bits (0x0 to 0xff)

VSHL4 R0, R1, R2, R3;
// GK110: :[[#@LINE-1]]:1: error: VSHL4 is not on sm_35; the first chip that has it is sm_20
