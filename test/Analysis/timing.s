// The stalls are the least distances in ptxas's code; see docs/timing.md.
// RUN: llvm-mc-fermi -mcpu=sm_35 -filetype=listing --fatal-warnings %s | FileCheck %s --check-prefixes=CHECK,SM35
// RUN: llvm-mc-fermi -mcpu=sm_30 -filetype=listing --fatal-warnings %s | FileCheck %s --check-prefixes=CHECK,SM30
.nowarn unwritten-read

.kernel latencies                   // CHECK-LABEL: latencies:
  FADD R0, R1, R2;                  // CHECK-NEXT: [stall=9] FADD
  ISETP.LT.AND P0, PT, R0, RZ, PT;  // CHECK-NEXT: [stall=13] ISETP
  @P0 IADD R2.CC, R3, R4;           // CHECK-NEXT: [stall=13] @P0 IADD
  IADD.X R3, RZ, RZ;                // CHECK-NEXT: [stall=9] IADD.X
  DADD R4, R2, R2;                  // CHECK-NEXT: [stall=10] DADD
  LDS.64 R6, [R5];                  // CHECK-NEXT: [stall=24] LDS.64
  LD R8, [R7];                      // CHECK-NEXT: [stall=32] LD
  ST [R8], R9;                      // CHECK-NEXT: [stall=15] ST
  MOV R9, RZ;                       // CHECK-NEXT: [stall=9] MOV
  ST.128 [R0], R8;                  // CHECK-NEXT: [stall=19] ST.128
  MOV R11, RZ;                      // CHECK-NEXT: [stall=9] MOV
  MOV R11, R1;                      // CHECK-NEXT: [dual] MOV
  EXIT;                             // CHECK-NEXT: [stall=15] EXIT
.end_kernel

.kernel pairs                       // CHECK-LABEL: pairs:
  MOV R8, R0;                       // CHECK-NEXT: [dual] MOV
  MOV R9, R1;                       // CHECK-NEXT: [stall=1] MOV
  // R0 and R2 are in one bank.
  MOV R10, R0;                      // CHECK-NEXT: [stall=1] MOV
  MOV R11, R2;                      // CHECK-NEXT: [dual] MOV
  MOV R12, R1;                      // CHECK-NEXT: [stall=1] MOV
  MOV R13, c[0x0][0x14c];           // CHECK-NEXT: [stall=1] MOV
  // The last of its group.
  MOV R14, c[0x0][0x150];           // CHECK-NEXT: [stall=1] MOV
  MOV R15, c[0x0][0x154];           // CHECK-NEXT: [dual] MOV
  MOV R16, c[0x0][0x158];           // CHECK-NEXT: [stall=1] MOV
  IMUL R17, R0, R0;                 // CHECK-NEXT: [stall=4] IMUL
  IMUL R18, R1, R1;                 // CHECK-NEXT: [dual] IMUL
  EXIT;                             // CHECK-NEXT: [stall=16] EXIT
.end_kernel

.kernel doubles                     // CHECK-LABEL: doubles:
  DADD R4, R0, R2;                  // SM35-NEXT: [stall=1] DADD
  DADD R6, R0, R2;                  // SM35-NEXT: [stall=3] DADD
  DADD R8, R0, R2;                  // SM30-COUNT-2: [stall=4] DADD
  EXIT;
.end_kernel

.kernel blocks                      // CHECK-LABEL: blocks:
  MOV R0, RZ;                       // CHECK-NEXT: [stall=16] MOV
top:
  MOV R1, RZ;                       // CHECK-NEXT: [dual] MOV
unused:
  @P0 BRA out;                      // CHECK-NEXT: [stall=16] @P0 BRA
  @P1 BRA top;                      // CHECK-NEXT: [stall=15] @P1 BRA
out:
  @P0 EXIT;                         // CHECK-NEXT: [stall=15] @P0 EXIT
  EXIT;
.end_kernel

.kernel textures                    // CHECK-LABEL: textures:
  TLD.LZ.T R0, R4, 0x52, 1D, 0x1;   // CHECK-NEXT: [stall=1] TLD
  TLD.LZ.P R1, R5, 0x52, 1D, 0x1;   // CHECK-NEXT: [stall=18] TLD
  TEXDEPBAR 1;                      // CHECK-NEXT: [ctl=0xc2] TEXDEPBAR
  MOV R2, R0;                       // CHECK-NEXT: [stall=1] MOV
  TEXDEPBAR 0;                      // CHECK-NEXT: [ctl=0xa2] TEXDEPBAR
  FADD R3, R2, R1;
  EXIT;
.end_kernel

// A chosen byte makes up for the written ones after it.
.kernel mixed                       // CHECK-LABEL: mixed:
  LDS R0, [R1];                     // CHECK-NEXT: [stall=19] LDS
  [stall=2] MOV R2, RZ;             // CHECK-NEXT: [stall=2] MOV
  [stall=3] MOV R3, RZ;             // CHECK-NEXT: [stall=3] MOV
  MOV R4, R0;                       // CHECK-NEXT: [stall=1] MOV
  [dual] MOV R5, RZ;                // CHECK-NEXT: [dual] MOV
  [ctl=0x05] MOV R6, RZ;            // CHECK-NEXT: [ctl=0x05] MOV
  EXIT;
.end_kernel
