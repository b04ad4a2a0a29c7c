// Derived and stated attributes, with the layout and order that ptxas has.

// RUN: llvm-mc-fermi -mcpu=sm_35 -filetype=obj %s -o %t
// RUN: llvm-readelf -SW %t 2>/dev/null | FileCheck %s --check-prefix=CODE
// DEFINE: %{words} = %t 2>/dev/null | cut -c12-46 | tr -d '\n' | sed 's/\([0-9a-f]\{8\}\) */\1 /g'
// RUN: llvm-readelf -x .nv.info.k %{words} | FileCheck %s
// RUN: llvm-readelf -x .nv.info %{words} | FileCheck %s --check-prefix=MODULE

.kernel k
.param .u64 .ptr .global .align 16 p
.attribute CRS_STACK_SIZE, 0x20
.attribute EIATTR_MAXREG_COUNT, 32
.attribute LD_CACHEMOD_INSTR_OFFSETS, load
.attribute 0x7f, .short 7
.no_attribute CUDA_API_VERSION
.frame 8
load:
    LD.E.CG R0, [R2]
    S2R R0, SR_CTAID.Z
    JCAL f
    @P0 EXIT
    CAL inner
    EXIT
.subroutine inner
.frame 4
    RET
.end_kernel

.func f
.frame 16
    LDS.128 R8, [RZ]
    BAR.SYNC 2
    RET
.end_func

.attribute MAX_STACK_SIZE, index@(f), 0x55

// CHECK:      040a0800 {{[0-9a-f]+}} 40010800 03190800
// CHECK-SAME: 04170c00 00000000 00000000 04f42100 031b2000 04250400 08000000
// CHECK-SAME: 041d0400 10000000 041c0800 20000000 30000000 01040000 041e0400 20000000 037f0700

// The kernel has the 12 registers, 3 barriers and 16 bytes of stack of f.
// MODULE:      042f0800 [[F:[0-9a-f]+]] 0c000000 04230800 [[F]] 55000000
// MODULE-SAME: 04120800 [[F]] 10000000 04110800 [[F]] 10000000
// MODULE-SAME: 042f0800 [[K:[0-9a-f]+]] 0c000000 04230800 [[INNER:[0-9a-f]+]] 00000000
// MODULE-SAME: 04120800 [[INNER]] 04000000 04110800 [[INNER]] 04000000
// MODULE-SAME: 04120800 [[K]] 18000000 04110800 [[K]] 08000000
// CODE: ] .text.k PROGBITS {{.*}} AXo 3 2013265{{[0-9]+}} 64
