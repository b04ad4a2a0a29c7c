// Each container's header, and its order of sections and symbols.

// DEFINE: %{dump} = -filetype=obj %s -o - | llvm-readelf -hSsW - 2>/dev/null | FileCheck %s
// RUN: llvm-mc-fermi -mcpu=sm_20 %{dump} --check-prefixes=CHECK,SM20,PTXAS,OLD
// RUN: llvm-mc-fermi -mcpu=sm_21 -triple=fermi32 %{dump} --check-prefixes=SM21,PTXAS,OLD
// RUN: llvm-mc-fermi -mcpu=sm_30 %{dump} --check-prefixes=CHECK,SM30,PTXAS,NEW
// RUN: llvm-mc-fermi -mcpu=sm_32 %{dump} --check-prefixes=CHECK,SM32,PTXAS,OLD
// RUN: llvm-mc-fermi -mcpu=sm_37 %{dump} --check-prefixes=CHECK,SM37,PTXAS,NEW
// RUN: llvm-mc-fermi -mcpu=sm_20 -defsym=D4=1 %{dump} --check-prefix=D4

.ifdef D4
.container d4
.elfclass 32
.endif
.kernel k
.param .u32 n
.shared .u32 tile[5]
    MOV R2, n
    EXIT
.end_kernel

// CHECK: Class: ELF64
// SM21:  Class: ELF32
// SM20:  Flags: 0x140514
// SM21:  Flags: 0x140115
// SM30:  Flags: 0x1e051e
// SM32:  Flags: 0x200520
// SM37:  Flags: 0x250525
// PTXAS:      [ 3] .symtab
// PTXAS-NEXT: [ 4] .nv.info   LOPROC+0x0
// PTXAS-NEXT: [ 5] .nv.info.k LOPROC+0x0
// SM37-NEXT:  ] .nv.rel.action
// PTXAS-NEXT: ] .nv.constant0.k PROGBITS
// OLD-NEXT:   ] .text.k PROGBITS {{.*}} AX 3 {{[0-9]+}} 4{{$}}
// NEW-NEXT:   ] .text.k PROGBITS {{.*}} 000040 00 AX 3 {{[0-9]+}} 64{{$}}
// PTXAS-NEXT: ] .nv.shared.k NOBITS {{.*}} 000014 00 WA
// PTXAS:      1: {{.*}} SECTION LOCAL {{.*}} .text.k
// PTXAS-NEXT: 2: {{.*}} SECTION LOCAL {{.*}} .nv.shared.k
// PTXAS-NEXT: 3: {{.*}} SECTION LOCAL {{.*}} .nv.constant0.k
// PTXAS:      FUNC GLOBAL DEFAULT [<other: 0x10>] {{[0-9]}} k

// D4:      Class: ELF32
// D4:      ABI Version: 4
// D4:      [ 4] .text.k
// D4-NEXT: [ 5] .nv.constant0.k
// D4-NEXT: [ 6] .nv.info.k PROGBITS
// D4-NEXT: [ 7] .nv.shared.k
// D4-NEXT: [ 8] .nv.info PROGBITS
// D4:      3: {{.*}} SECTION LOCAL DEFAULT 3
// D4-NEXT: 4: {{.*}} SECTION LOCAL DEFAULT UND
// D4-NEXT: 5: {{.*}} SECTION LOCAL DEFAULT UND
// D4-NEXT: 6: 00000000 16 SECTION LOCAL DEFAULT 4
