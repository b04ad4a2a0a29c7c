// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_20 %s 2>&1 | %{errors} %s --check-prefixes=CHECK,GF100
// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_35 %s 2>&1 | %{errors} %s --check-prefixes=CHECK,GK110

DADD R1, R2, R4;
// CHECK: :[[#@LINE-1]]:6: error: this operand is a register pair, which must start at an even register

DMUL R0, R2, R5;
// CHECK: :[[#@LINE-1]]:14: error: this operand is a register pair, which must start at an even register

DADD R0, R2, 0.1;
// CHECK: :[[#@LINE-1]]:14: error: this double does not fit an immediate that keeps only its top 20 bits; use a register pair or a constant

DFMA R0, R2, R4, R62;
// GF100: :[[#@LINE-1]]:18: error: this operand is 2 registers, and the last on sm_20 is R62

DFMA R0, R2, R4, R254;
// GF100: :[[#@LINE-1]]:18: error: register must be R0 to R62 or RZ on sm_20
// GK110: :[[#@LINE-2]]:18: error: this operand is 2 registers, and the last on sm_35 is R254

DADD.FTZ R0, R2, R4;
// CHECK: :[[#@LINE-1]]:5: error: DADD has no modifier '.FTZ'; it takes RN, RM, RP, RZ or S

DSETP.LT P0, R3, R4;
// CHECK: :[[#@LINE-1]]:14: error: this operand is a register pair, which must start at an even register
