// Ways to write an instruction that nvdisasm prints in one way.
// RUN: llvm-mc-fermi -triple=fermi -mcpu=sm_35 %s | FileCheck %s
// RUN: llvm-mc-fermi -triple=fermi -mcpu=sm_20 %s | FileCheck %s

@!p0 ffma.rz.ftz r6,r4 , C [0] [320],r0
// CHECK: @!P0 FFMA.FTZ.RZ R6, R4, c[0x0][0x140], R0;
@PT ISETP.U32.GE P0, R0, R1; /* ; */ NOP // ; EXIT
// CHECK: ISETP.GE.U32.AND P0, PT, R0, R1, PT;
// CHECK: NOP;
FADD.RN R2, /* a */ R2, 10e-1; FADD R2, R2, 1.0f; FADD R2, R2, 0f3F800000
// CHECK-COUNT-3: FADD R2, R2, 1;
DADD R2, R2, -.5; DADD R2, R2, 0dBFE0000000000000
// CHECK-COUNT-2: DADD R2, R2, -0.5;
FMUL R0, R1, -R2; FMUL R0, -R1, -R2
// CHECK: FMUL R0, -R1, R2;
// CHECK: FMUL R0, R1, R2;
FMUL32I R0, R1, 0.1; FMUL32I R0, R1, 1e9; FMUL32I R0, R1, 0f7FC00001; FADD R0, R1, -INF
// CHECK: FMUL32I R0, R1, 0.10000000149011611938;
// CHECK: FMUL32I R0, R1, 1.00000000000000000000e+09;
// CHECK: FMUL32I R0, R1, 0f7fc00001;
// CHECK: FADD R0, R1, -INF ;
F2I R0, 1.5
// CHECK: F2I.S32.F32 R0, 1.5;
MOV32I R0, 1; MOV32I R0, 1.0; MOV32I R0, -1
// CHECK: MOV32I R0, 0x1;
// CHECK: MOV32I R0, 0x3f800000;
// CHECK: MOV32I R0, 0xffffffff;
IADD R0, R1, 0x7ffff; IADD R0, R1, -0x80000; LOP.AND R0, R1, 0xfffffffe; LOP.AND R0, R1, ~1
// CHECK: IADD R0, R1, 0x7ffff;
// CHECK: IADD R0, R1, -0x80000;
// CHECK-COUNT-2: LOP.AND R0, R1, -0x2;
.set words, 2
LD.E.CA.32 R2, [R2 - words*4 + 4]; LDS R0, [RZ+0x40]; LDS R0, [R1+0x7fffff]
// CHECK: LD.E R2, [R2+-0x4];
// CHECK: LDS R0, [0x40];
// CHECK: LDS R0, [R1+0x7fffff];
S2R R0, SR33; S2R R0, sr_tid.x
// CHECK-COUNT-2: S2R R0, SR_TID.X;
BRX R5 -0x10 (*"TARGETS= a, b; c "*)
// CHECK: BRX R5 -0x10;
.reg acc = R8
IADD acc[1].CC, -acc, acc[2]
// CHECK: IADD R9.CC, -R8, R10;
