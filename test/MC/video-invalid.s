// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_20 %s 2>&1 | %{errors} %s --check-prefixes=CHECK
// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_35 %s 2>&1 | %{errors} %s --check-prefixes=CHECK

VADD.U8 R0, R1, R2, R3;
// CHECK: :[[#@LINE-1]]:1: error: VADD needs one more modifier: U16 or S16

VADD.U32.U32 R0, R1.B1, R2, R3;
// CHECK: :[[#@LINE-1]]:18: error: VADD has no encoding for '.U32' with '.B1'

VADD.S32.U16 R0, R1, 0x10000, R3;
// CHECK: :[[#@LINE-1]]:22: error: 0x10000 does not fit 16 bits (0x0 to 0xffff)

VSHL.U32.S32 R0, R1, R2, R3;
// CHECK: :[[#@LINE-1]]:9: error: '.S32' conflicts with '.U32'
