// The relocations of the GF100 encoding. Their fields are those that nvlink
// fills for these types.

// RUN: llvm-mc-fermi -mcpu=sm_30 -filetype=obj %s -o - | llvm-readelf -rW - 2>/dev/null | FileCheck %s
// RUN: llvm-mc-fermi -mcpu=sm_20 -triple=fermi32 -filetype=obj %s -o - | llvm-readelf -rW - 2>/dev/null | FileCheck %s

.elftype rel
.extern .func f
.extern .global .u32 g
.extern .const .u32 v
.extern .shared .u32 s
.kernel k
    MOV32I R0, `(v)          // CHECK-DAG: {{11 +Unknown +0+}} v
    LDS R0, [s]             // CHECK-DAG: {{0f +Unknown +0+}} s
    IADD R0, R0, v          // CHECK-DAG: {{18 +Unknown +0+}} v
    LDC R0, c[R0+v]         // CHECK-DAG: {{24 +Unknown +0+}} v
    MOV32I R2, 32@lo(g)     // CHECK-DAG: {{0a +Unknown +0+}} g
    MOV32I R3, 32@hi(g)     // CHECK-DAG: {{0b +Unknown +0+}} g
    JCAL f                  // CHECK-DAG: {{05 +Unknown +0+}} f
    EXIT
.end_kernel
