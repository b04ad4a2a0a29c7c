// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_20 %s 2>&1 | %{errors} %s --check-prefixes=CHECK,GF100
// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_35 %s 2>&1 | %{errors} %s --check-prefixes=CHECK,GK110

ATOM R0, [R2], R4;
// GF100: :[[#@LINE-1]]:1: error: ATOM needs one more modifier: ADD, MIN, MAX, INC, DEC, AND, OR, XOR, EXCH or CAS
// GK110: :[[#@LINE-2]]:1: error: ATOM needs one more modifier: ADD, MIN, MAX, INC, DEC, AND, OR, XOR, EXCH, SAFEADD or CAS

ATOM.ADD.U64 R0, [R2], R5;
// CHECK: :[[#@LINE-1]]:24: error: this operand is a register pair, which must start at an even register

ATOM.ADD R0, [R2+0x80000], R4;
// CHECK: :[[#@LINE-1]]:14: error: 0x80000 does not fit 20 bits (-0x80000 to 0x7ffff)

ATOM.CAS R0, [R2], R4, R7;
// GK110: :[[#@LINE-1]]:24: error: this operand has no field of its own, and must be R5

RED.EXCH [R2], R4;
// GF100: :[[#@LINE-1]]:4: error: RED has no modifier '.EXCH'; it takes E, ADD, MIN, MAX, INC, DEC, AND, OR, XOR, U8, S8, U16, S16, U32, U64, U128, S32, S64, F32.FTZ.RN or S
// GK110: :[[#@LINE-2]]:4: error: RED has no modifier '.EXCH'; it takes E, ADD, MIN, MAX, INC, DEC, AND, OR, XOR, U32, S32, U64, F32.FTZ.RN, U128, S64 or S

STSUL [R0], R1;
// GK110: :[[#@LINE-1]]:1: error: STSUL is not on sm_35; the first chip that has it is sm_20

STSCUL P0, [R0], R1;
// GF100: :[[#@LINE-1]]:1: error: STSCUL is not on sm_20; the first chip that has it is sm_30
