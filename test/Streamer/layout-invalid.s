// RUN: split-file --leading-lines %s %t
// RUN: not llvm-mc-fermi -mcpu=sm_35 -filetype=obj %t/kepler.s -o %t/o 2>&1 \
// RUN:   | FileCheck %t/kepler.s --implicit-check-not='{{s:[0-9:]+ error}}'
// RUN: not llvm-mc-fermi -mcpu=sm_35 -filetype=obj %t/names.s -o %t/o 2>&1 \
// RUN:   | FileCheck %t/names.s --implicit-check-not='{{s:[0-9:]+ error}}'
// RUN: not llvm-mc-fermi -mcpu=sm_35 -filetype=obj %t/verbatim.s -o %t/o 2>&1 \
// RUN:   | FileCheck %t/verbatim.s --implicit-check-not='{{s:[0-9:]+ error}}'
// RUN: not llvm-mc-fermi -mcpu=sm_20 -filetype=obj %t/fermi.s -o %t/o 2>&1 \
// RUN:   | FileCheck %t/fermi.s --implicit-check-not='{{s:[0-9:]+ error}}'
// RUN: not llvm-mc-fermi -mcpu=sm_35 -filetype=obj %t/hidden.s -o %t/o 2>&1 \
// RUN:   | FileCheck %t/hidden.s --implicit-check-not='{{s:[0-9:]+ error}}'
// RUN: not ls %t/o

//--- kepler.s
.rept 6
NOP
.endr
// CHECK-DAG: :[[#@LINE+1]]:1: error: the last instruction of a group cannot issue with the next
[ctl=0x04] NOP
.dword 0
[stall=2] NOP   // CHECK-DAG: :[[#@LINE]]:1: error: this timing prefix has no control word to go in
.byte 1
NOP             // CHECK-DAG: :[[#@LINE]]:1: error: this instruction would start at 0x51; put '.align 8' before it
.org 8          // CHECK-DAG: :[[#@LINE]]:1: error: '.org' cannot go back

//--- names.s
.global .u32 counter
.texture image
BRA 0xc                       // CHECK: :[[#@LINE]]:{{[0-9]+}}: error: no instruction can start at 0xc
BRA nowhere                   // CHECK: :[[#@LINE]]:5: error: 'nowhere' is not defined
BRA counter                   // CHECK: :[[#@LINE]]:5: error: 'counter' is not in this section
IADD R0, R0, counter          // CHECK: :[[#@LINE]]:14: error: no relocation can put the address of 'counter' in this operand
MOV32I R0, 32@hi(counter)+4   // CHECK: :[[#@LINE]]:{{[0-9]+}}: error: arithmetic must be inside the parentheses
MOV R0, c[`(counter)]         // CHECK: :[[#@LINE]]:{{[0-9]+}}: error: 'counter' is not in constant memory
TLD.LZ.P R4, R3, image, 1D, 1 // CHECK: :[[#@LINE]]:18: error: only nvlink can fill in 'image' here
here: MOV32I R0, counter-here // CHECK: :[[#@LINE]]:{{[0-9]+}}: error: 'here' can be subtracted only from a label of its own section
.rel 1, counter+4             // CHECK: :[[#@LINE]]:1: error: '.rel' takes a symbol alone
NOP
.rel 1, counter               // CHECK: :[[#@LINE]]:1: error: no instruction or datum follows

//--- verbatim.s
.verbatim
[stall=2] NOP   // CHECK: :[[#@LINE]]:1: error: '.verbatim' code has no place for a timing prefix

//--- fermi.s
MOV_N R0, R1
MOV_N R2, R3
MOV_N R0, R1    // CHECK: :[[#@LINE]]:1: error: a 32-bit instruction needs a second one
EXIT

//--- hidden.s
.kernel k
.shared .u32 top
top: NOP            // CHECK: :[[#@LINE]]:1: error: 'top' is already declared
end: EXIT
.shared .u32 end    // CHECK: :[[#@LINE]]:14: error: 'end' is a label already
.end_kernel
