// RUN: llvm-mc-fermi -mcpu=sm_30 -filetype=obj %s -o - | llvm-readelf -x .text.k - 2>/dev/null | FileCheck %s

// CHECK:      0x00000000 78563412 e41d0000 00000040 {{[^0-9a-f]}}
// CHECK-NOT:  0x00000010
.container d4
.verbatim
.kernel k
    .word 0x12345678
    NOP
.end_kernel
