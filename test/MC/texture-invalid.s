// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_20 %s 2>&1 | %{errors} %s --check-prefixes=CHECK,GF100
// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_35 %s 2>&1 | %{errors} %s --check-prefixes=CHECK,GK110

TLD.LZ R2, R0, 0x0, 1D, 0xf;
// CHECK: :[[#@LINE-1]]:8: error: this operand is 4 registers, which must start at a multiple of 4

TLD.LZ R0, R1, 0x0, 2D, 0x1;
// CHECK: :[[#@LINE-1]]:12: error: this operand is a register pair, which must start at an even register

TLD.LZ R0, R0, 0x0, 4D, 0x1;
// CHECK: :[[#@LINE-1]]:21: error: expected 1D, ARRAY_1D, 2D, ARRAY_2D, 3D, ARRAY_3D, CUBE or ARRAY_CUBE

TLD.LZ R0, R0, 0x0, 1D, 0x10;
// CHECK: :[[#@LINE-1]]:25: error: 0x10 does not fit 4 bits (0x0 to 0xf)

TLD.LZ R0, R0, 0x2000, 1D, 0x1;
// GF100: :[[#@LINE-1]]:16: error: 0x2000 does not fit 8 bits (0x0 to 0xff)
// GK110: :[[#@LINE-2]]:16: error: 0x2000 does not fit 13 bits (0x0 to 0x1fff)

LDG.E R0, [R2+0x4];
// GF100: :[[#@LINE-1]]:1: error: LDG is not on sm_20; the first chip that has it is sm_32
// GK110: :[[#@LINE-2]]:11: error: this form of LDG takes no offset

TEXDEPBAR 64;
// GF100: :[[#@LINE-1]]:1: error: TEXDEPBAR is not on sm_20; the first chip that has it is sm_30
// GK110: :[[#@LINE-2]]:11: error: 0x40 does not fit 6 bits (0x0 to 0x3f)
