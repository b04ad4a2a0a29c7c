// RUN: llvm-mc-fermi %s | grep -v // | FileCheck %s -DSM=0x14 \
// RUN:   --check-prefixes=CHECK,FERMI
// RUN: llvm-mc-fermi -mcpu=sm_30 %s | grep -v // | FileCheck %s -DSM=0x1e \
// RUN:   --implicit-check-not=NOP
// RUN: llvm-mc-fermi -defsym ARCH=1 %s | grep -v // | FileCheck %s -DSM=0x25 \
// RUN:   --implicit-check-not=NOP

.ifdef ARCH
.arch sm_37
.endif

// CHECK: MOV32I R0, [[SM]];
MOV32I R0, .fermi.sm

// FERMI: NOP;
.if .fermi.sm < 30
NOP
.endif
