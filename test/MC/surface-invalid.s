// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_20 %s 2>&1 | %{errors} %s --check-prefixes=GF100
// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_35 %s 2>&1 | %{errors} %s --check-prefixes=GK110

SUCLAMP PT, R0, R1, R2, 32;
// GF100: :[[#@LINE-1]]:1: error: SUCLAMP is not on sm_20; the first chip that has it is sm_30
// GK110: :[[#@LINE-2]]:25: error: 0x20 does not fit 6 bits (-0x20 to 0x1f)

SULDGA.B.64 R1, [R2], R4, P0;
// GF100: :[[#@LINE-1]]:1: error: SULDGA is not on sm_20; the first chip that has it is sm_30
// GK110: :[[#@LINE-2]]:13: error: this operand is a register pair, which must start at an even register

SUST.2D.B.TRAP R0, R3, 0x0;
// GF100: :[[#@LINE-1]]:20: error: this operand is a register pair, which must start at an even register
// GK110: :[[#@LINE-2]]:1: error: SUST is not on sm_35; the first chip that has it is sm_20
