// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_20 %s 2>&1 | %{errors} %s --check-prefixes=CHECK
// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_35 %s 2>&1 | %{errors} %s --check-prefixes=CHECK

ALD.128 R2, a[0x10];
// CHECK: :[[#@LINE-1]]:9: error: this operand is 4 registers, which must start at a multiple of 4

ALD R0, [0x10];
// CHECK: :[[#@LINE-1]]:9: error: expected an attribute, a[...]

OUT R0, R1, R2;
// CHECK: :[[#@LINE-1]]:1: error: OUT needs one more modifier: EMIT, CUT or EMIT_THEN_CUT
