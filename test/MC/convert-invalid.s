// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_20 %s 2>&1 | %{errors} %s --check-prefixes=CHECK
// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_35 %s 2>&1 | %{errors} %s --check-prefixes=CHECK

F2F.F64 R0, R2;
// CHECK: :[[#@LINE-1]]:4: error: '.F64' could be either of two modifiers of F2F; write both

F2F.F64.F32 R1, R2;
// CHECK: :[[#@LINE-1]]:13: error: this operand is a register pair, which must start at an even register

F2F.F32.F64.FLOOR R0, R2;
// CHECK: :[[#@LINE-1]]:12: error: F2F has no encoding for '.F32' with '.F64' with '.FLOOR'

F2F.F32.F32.RM R0, R2;
// CHECK: :[[#@LINE-1]]:12: error: F2F has no encoding for '.F32' with '.F32' with '.RM'

F2I.S32.F64 R0, R3;
// CHECK: :[[#@LINE-1]]:17: error: this operand is a register pair, which must start at an even register

F2I.S32.F64 R0, 0.1;
// CHECK: :[[#@LINE-1]]:17: error: this double does not fit an immediate that keeps only its top 20 bits; use a register pair or a constant

I2F.F32.U16 R0, R1.B3;
// CHECK: :[[#@LINE-1]]:17: error: I2F has no encoding for '.U16' with '.B3'

I2I.S32.S8 R0, R1.B4;
// CHECK: :[[#@LINE-1]]:16: error: this operand of I2I cannot have '.B4'; it takes B0, B1, B2, B3, H0 or H1
