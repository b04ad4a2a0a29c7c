// RUN: llvm-mc-fermi -filetype=listing --no-warn %s | FileCheck %s --check-prefix=KEPT
// RUN: llvm-mc-fermi -filetype=listing -fermi-reschedule --fatal-warnings %s | FileCheck %s
.arch sm_35
.kernel k
  [stall=2] MOV R0, RZ;     // KEPT: [stall=2] MOV
  [stall=30] ST [R0], R0;   // CHECK: [stall=9] MOV
  [stall=1] EXIT;           // CHECK-NEXT: [dual] ST
.end_kernel                 // CHECK-NEXT: [stall=16] EXIT
