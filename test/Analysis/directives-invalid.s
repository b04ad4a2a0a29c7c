// RUN: not llvm-mc-fermi -mcpu=sm_20 %s 2>&1 | FileCheck %s --implicit-check-not='{{\.s:[0-9:]+ error:}}'
.reg .b32 early       // CHECK: :[[#@LINE]]:1: error: {{.*}} must be inside a '.kernel' or '.func'
.maxnreg 8            // CHECK: :[[#@LINE]]:1: error: {{.*}} must be inside a '.kernel' or '.func'
.nowarn stall         // CHECK: :[[#@LINE]]:9: error: no warning is named 'stall'; expected unusual-pair,
.kernel k
.reg .b16 small       // CHECK: :[[#@LINE]]:6: error: expected a register type
.reg .b32 r4          // CHECK: :[[#@LINE]]:11: error: {{.*}}r4
.reg .b32 x, x        // CHECK: :[[#@LINE]]:14: error: {{.*}}'x'
.reg .b32 none[0]     // CHECK: :[[#@LINE]]:16: error: expected a count from 1 to 4194304
.reg .v4 all[4194304] // CHECK: :[[#@LINE]]:10: error: this passes the limit of 4194304 virtual registers
.reg .b64 pairs[2]
.maxnreg 64           // CHECK: :[[#@LINE]]:10: error: expected 1 to 63 registers on sm_20
  MOV pairs[2], RZ;    // CHECK: :[[#@LINE]]:12: error: the index must be 0 to 1
  MOV pairs[1][2], RZ; // CHECK: :[[#@LINE]]:15: error: the index must be 0 to 1
.end_kernel
