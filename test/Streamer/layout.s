// Groups, labels and endings. The words of the ending are ptxas's.

// RUN: llvm-mc-fermi -mcpu=sm_35 -filetype=obj %s -o %t
// RUN: fermi-cubin list %t | FileCheck %s
// RUN: llvm-readelf -x .words %t 2>/dev/null | FileCheck %s --check-prefix=WORDS
// RUN: llvm-mc-fermi -mcpu=sm_35 %s | llvm-mc-fermi -mcpu=sm_35 -filetype=obj -o - | cmp - %t

.macro nops count
.rept \count
    [stall=1] NOP
.endr
.endm

// CHECK-LABEL: : short
// CHECK:       0x08000000000000b8
// CHECK-NEXT:  /*0008*/ EXIT;
// CHECK-NEXT:  /*0010*/ BRA 0x10; /* 0x12007ffffc1c003c */
// CHECK:       /*0038*/ NOP; /* 0x85800000001c3c02 */
// CHECK-NOT:   /*0040*/
.kernel short
    [stall=15] EXIT
short_end:
.end_kernel

// A closing branch that would open a group takes the control word's slot,
// whether it is added, has a label or has been pasted from a listing.
// CHECK-LABEL: : added
// CHECK:       /*0038*/ EXIT;
// CHECK-NEXT:  /*0040*/ BRA 0x40; /* 0x12007ffffc1c003c */
// CHECK:       /*0078*/ NOP;
// CHECK-LABEL: : labelled
// CHECK:       /*0040*/ BRA 0x40;
// CHECK-NOT:   BRA
// CHECK-LABEL: : pasted
// CHECK:       /*0040*/ BRA 0x40;
// CHECK-NOT:   BRA
.kernel added
    nops 6
    EXIT
.end_kernel
.kernel labelled
    nops 6
    EXIT
self: BRA self
.end_kernel
.kernel pasted
    nops 6
    EXIT
    BRA 0x40
    NOP
.end_kernel

// [dual] becomes [stall=1] in a group's last slot. A label is the control word,
// but `.` and `.here` are the instruction.
// CHECK-LABEL: : labels
// CHECK:       0x0880808080808080
// CHECK:       /*0048*/ @P0 BRA 0x48;
// CHECK-NEXT:  /*0050*/ @P1 BRA 0x40;
// CHECK-NEXT:  /*0058*/ @P2 BRA 0x48;
.kernel labels
    nops 6
    [dual] NOP
group:
.here exact
    @P0 BRA .
    @P1 BRA group
    @P2 BRA exact
    EXIT
.end_kernel

// CHECK-LABEL: : bare
// CHECK:       /*0000*/ EXIT;
// CHECK-NOT:   /*0008*/
.kernel bare
.ending none
    [ctl=none] EXIT
.end_kernel

// CHECK-LABEL: : aligned
// CHECK:       /*0018*/ NOP;
// CHECK-NEXT:  /*0020*/ EXIT;
// CHECK-NOT:   BRA
// CHECK:       /*0038*/ NOP;
.kernel aligned
.ending pad
    NOP
.align 32
    EXIT
.end_kernel

// WORDS: 0x00000000 40000000 40000000 48000000
.section .words
.word short_end - short, group - labels, exact - labels
