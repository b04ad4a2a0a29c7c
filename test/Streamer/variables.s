// Variables in a loadable cubin.

// RUN: llvm-mc-fermi -mcpu=sm_35 -filetype=obj %s -o %t
// RUN: fermi-cubin list %t | FileCheck %s
// RUN: llvm-readelf -SrW -x .nv.constant3 -x .nv.constant2.first %t 2>/dev/null | FileCheck %s --check-prefix=ELF
// RUN: llvm-mc-fermi -mcpu=sm_35 %s | llvm-mc-fermi -mcpu=sm_35 -filetype=obj -o - | cmp - %t

.shared .u32 common
.const .u8 flag = 1
.const .f32 weights[] = {0.5, -2,
                         INF}
.global .u32 counter
.global .u64 pointer = counter

.kernel first
.param .u8 small
.param .u64 wide
.param .align 16 .b8 box[20]
.shared .u64 tile[2]
.extern .shared .b8 dynamic[]
.local .u32 spill
.local .u64 scratch[2]
.const .u32 cases[] = {one - first, two - first}
.texture image
.surface canvas
one: MOV R0, wide+4                // CHECK: MOV R0, c[0x0][0x14c];
two: MOV R0, box                   // CHECK: MOV R0, c[0x0][0x150];
    LDS R0, [R2+common]            // CHECK: LDS R0, [R2];
    LDS R0, [R2+tile+8]            // CHECK: LDS R0, [R2+0x10];
    LDS R0, [R2+dynamic]           // CHECK: LDS R0, [R2+0x20];
    STL [R1+scratch], R0           // CHECK: STL [R1+0x8], R0;
    FMUL R0, R0, weights+4         // CHECK: FMUL R0, R0, c[0x3][0x8];
    LDC R4, c[R0+cases]            // CHECK: LDC R4, c[0x2][R0];
    TLD.LZ.P R4, R0, image, 1D, 1  // CHECK: TLD.LZ.P R4, R0, 0x59, 1D, 0x1;
    TEXDEPBAR 0
    SUEAU R3, R0, R2, canvas+8     // CHECK: SUEAU R3, R0, R2, c[0x0][0x170];
    MOV32I R2, 32@lo(counter)
    MOV32I R3, 32@hi(counter+4)
    EXIT
.end_kernel

// A function's names end with it, and hide those of the file.
.kernel second
.shared .u32 tile
.shared .u32 weights
    LDS R0, [tile]                 // CHECK: LDS R0, [0x4];
    MOV32I R0, weights             // CHECK: MOV32I R0, 0x8;
    EXIT
.end_kernel

// ELF: ] .nv.constant0.first PROGBITS {{.*}} 000188 00 A
// ELF: ] .nv.shared.first    NOBITS   {{.*}} 000020 00 WA 0 {{[0-9]+}} 16
// ELF: ] .nv.global          NOBITS   {{.*}} 000004 00 WA
// ELF: ] .nv.shared.second   NOBITS   {{.*}} 00000c 00 WA
// ELF-LABEL: '.rel.text.first'
// ELF:       0068 {{[0-9a-f]*}}0000000d {{.*}} counter
// ELF-LABEL: '.rela.text.first'
// ELF:       0070 {{[0-9a-f]*}}0000000e {{.*}} counter + 4
// ELF-LABEL: '.rel.nv.global.init'
// ELF:       0000 {{[0-9a-f]*}}00000004 {{.*}} counter
// ELF-LABEL: '.rel.nv.constant0.first'
// ELF:       0168 {{[0-9a-f]*}}00000008 {{.*}} canvas
// ELF-NEXT:  0164 {{[0-9a-f]*}}00000006 {{.*}} image
// ELF-LABEL: '.nv.constant3'
// ELF-NEXT:  01000000 0000003f 000000c0 0000807f
// ELF-LABEL: '.nv.constant2.first'
// ELF-NEXT:  00000000 10000000
