// RUN: fermi-cubin report %s 2>/dev/null | FileCheck %s
// The distances are those of docs/timing.md.

// CHECK: Cycle figures are a model's
// CHECK: Kernel waits (sm_35)
// CHECK-NEXT: 14 instructions, 135 cycles from top to bottom, 2 bank conflicts
// CHECK-NEXT: 10 registers, at most 4 live; 0 shared bytes
// CHECK: Hints
// CHECK-NEXT: 0x0028: R0 and R2 share bank 0; move one to bank 2 (R4, R6, R12 ...); the function has 2 conflicts, none in a loop
// CHECK: offset cycle live instruction
.arch sm_35
.kernel waits
// CHECK-NEXT: 0x0008 0 1 [dual] MOV R0, RZ;{{$}}
[dual] MOV R0, RZ
// CHECK-NEXT: 0x0010 0 2 [stall=1] MOV R1, RZ;{{$}}
[stall=1] MOV R1, RZ
// The hardware waits for a result where the control byte does not.
// CHECK-NEXT: 0x0018 9 3 [stall=1] IMUL R2, R0, R0; // waits 9 for R0 from 0x0008
[stall=1] IMUL R2, R0, R0
// CHECK-NEXT: 0x0020 13 4 [stall=20] IMUL R8, R1, R1; // waits 4 for the Slow unit
[stall=20] IMUL R8, R1, R1
// CHECK-NEXT: 0x0028 33 4 [stall=9] FFMA R1, R0, R1, R2; // waits 20 for the control byte; R0 and R2 share bank 0
[stall=9] FFMA R1, R0, R1, R2
// CHECK-NEXT: 0x0030 42 4 [stall=9] FFMA R0, R0, R2, R8; // waits 9 for the control byte; R0, R2 and R8 share bank 0
[stall=9] FFMA R0, R0, R2, R8
// One register twice is no conflict.
// CHECK-NEXT: 0x0038 51 3 [stall=13] ISETP.NE.AND P0, PT, R0, R0, PT; // waits 9 for R0 from 0x0030{{$}}
[stall=13] ISETP.NE.AND P0, PT, R0, R0, PT
// CHECK-NEXT: 0x0048 64 3 [stall=15] @P0 STS [R0], R2; // waits 13 for P0 from 0x0038
[stall=15] @P0 STS [R0], R2
// CHECK-NEXT: 0x0050 79 3 [stall=1] MOV R2, RZ; // waits 15 for 0x0048 to read R2
[stall=1] MOV R2, RZ
// CHECK-NEXT: 0x0058 80 3 [stall=1] LDG.E R9, [R0];{{$}}
[stall=1] LDG.E R9, [R0]
// CHECK-NEXT: 0x0060 112 2 [stall=21] TEXDEPBAR 0x0; // waits 32 for the texture result of 0x0058
[stall=21] TEXDEPBAR 0
// CHECK-NEXT: 0x0068 133 2 [dual] STS [R2], R9;
[dual] STS [R2], R9
// CHECK-NEXT: 0x0070 133 0 [stall=1] EXIT;
[stall=1] EXIT
// Dead code is shown, but not the closing branch and the padding.
// CHECK-NEXT: 0x0078 134 0 [stall=1] EXIT; // unreachable
// CHECK-NOT: {{.}}
[stall=1] EXIT
.end_kernel
