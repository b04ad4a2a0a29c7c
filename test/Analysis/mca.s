// Each region is a chain, so 100 rounds take 100 times the sum of its latencies.
// UNSUPPORTED: sanitizers
// RUN: fermi-llvm llvm-mca -mtriple=fermi -mcpu=sm_35 %s | FileCheck %s --check-prefixes=CHECK,KEPLER
// RUN: fermi-llvm llvm-mca -mtriple=fermi -mcpu=sm_20 %s | FileCheck %s --check-prefixes=CHECK,FERMI

// CHECK-LABEL: Code Region - plain
// KEPLER: Total Cycles: 90{{.$}}
// FERMI:  Total Cycles: 180{{.$}}
// LLVM-MCA-BEGIN plain
FADD R0, R0, R1;
// LLVM-MCA-END

// CHECK-LABEL: Code Region - second half of a pair
// KEPLER: Total Cycles: 190{{.$}}
// FERMI:  Total Cycles: 400{{.$}}
// LLVM-MCA-BEGIN second half of a pair
DADD R0, R2, R2;
MOV R3, R1;
// LLVM-MCA-END

// CHECK-LABEL: Code Region - carry and guard
// KEPLER: Total Cycles: 260{{.$}}
// FERMI:  Total Cycles: 440{{.$}}
// LLVM-MCA-BEGIN carry and guard
@P0 IADD RZ.CC, R1, R1;
ISETP.LT.X.AND P0, PT, R2, R2, PT;
// LLVM-MCA-END

// Here the unit is the limit.
// CHECK-LABEL: Code Region - slow unit
// KEPLER: Total Cycles: 40{{.$}}
// FERMI:  Total Cycles: 22{{.$}}
// LLVM-MCA-BEGIN slow unit
IMUL RZ, R1, R1;
// LLVM-MCA-END
