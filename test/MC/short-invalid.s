// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_20 %s 2>&1 | %{errors} %s --check-prefixes=GF100
// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_35 %s 2>&1 | %{errors} %s --check-prefixes=GK110

FADD_N R0, R1, c[0x2][0x0];
// GF100: :[[#@LINE-1]]:16: error: FADD_N has no encoding for 0x2
// GK110: :[[#@LINE-2]]:1: error: FADD_N is not on sm_35; the first chip that has it is sm_20

FADD_N R0, R1, c[0x0][0x100];
// GF100: :[[#@LINE-1]]:16: error: 0x100 does not fit 8 bits (0x0 to 0xfc)
// GK110: :[[#@LINE-2]]:1: error: FADD_N is not on sm_35; the first chip that has it is sm_20

IADD_N R0, R1, 0x80;
// GF100: :[[#@LINE-1]]:16: error: 0x80 does not fit 8 bits (-0x80 to 0x7f)
// GK110: :[[#@LINE-2]]:1: error: IADD_N is not on sm_35; the first chip that has it is sm_20

@P0 FFMA_N R0, R1, R2, R3;
// GF100: :[[#@LINE-1]]:2: error: FFMA_N cannot have a guard
// GK110: :[[#@LINE-2]]:5: error: FFMA_N is not on sm_35; the first chip that has it is sm_20

LDS_N.64 R0, [R1+0x4];
// GF100: :[[#@LINE-1]]:14: error: 0x4 is not a multiple of 8
// GK110: :[[#@LINE-2]]:1: error: LDS_N is not on sm_35; the first chip that has it is sm_20
