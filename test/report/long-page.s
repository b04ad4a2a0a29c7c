// However long the kernel, the page holds only what is in view.
// REQUIRES: chromium
// RUN: fermi-cubin report %s -o %t.html
// RUN: %S/Inputs/browse.py %t.html 'text:#figures div:first-child' \
// RUN:   'click:[data-index="0"] .operand' 'text:#register h3, #register .more' \
// RUN:   'eval:byId("listing").scrollTop = 1e9' 'text:#rows .row:last-child .text' \
// RUN:   'eval:document.querySelectorAll("*").length < 5000' \
// RUN:   click:#search 'type:R200, R200' 'text:#matches, .current .text' \
// RUN:   key:Enter text:#matches \
// RUN:   'eval:document.querySelector(".current").getBoundingClientRect().y < innerHeight' \
// RUN:   | FileCheck %s

// CHECK:      instructions 10,251
// CHECK:      1 writer
// CHECK-NEXT: 8,000 readers
// CHECK-NEXT: 7,800 more
// CHECK:      last-child
// CHECK-NEXT: EXIT;
// CHECK-NEXT: eval:
// CHECK-NEXT: true
// CHECK:      1 of 32
// CHECK-NEXT: FADD R200, R200, R0;
// CHECK:      2 of 32
// CHECK-NEXT: eval:
// CHECK-NEXT: true

.arch sm_35
.kernel long
.altmacro
.macro clear n
    MOV R\n, RZ
.endm
.macro add n
    FADD R\n, R\n, R0
.endm
.set n, 0
.rept 250
    clear %n
.set n, n + 1
.endr
.set n, 0
.rept 1000
1:
.rept 8
    add %(1 + n - n / 249 * 249)
.set n, n + 1
.endr
    ISETP.NE.AND P0, PT, R1, RZ, PT
    @P0 BRA 1b
.endr
    EXIT
.end_kernel
