// RUN: fermi-cubin report %s | FileCheck %s
// RUN: fermi-cubin report %s -o %t.html
// RUN: %if chromium %{ %S/Inputs/browse.py %t.html 'text:#rows .text' \
// RUN:   'click:[data-index="1"] .operand' 'text:#register p' | FileCheck %s --check-prefix=PAGE %}

.arch sm_35
.reg pair = R4
.reg zero = RZ

.kernel fixed
.reg count = R3
.reg total = R3
.reg done = P2
// CHECK-LABEL: Kernel fixed
// CHECK:      MOV R4, RZ; // pair[0]=R4{{$}}
// CHECK-NEXT: MOV R5, RZ; // {{.*}}pair[1]=R5{{$}}
// CHECK-NEXT: LD.E R3, [R4]; // {{.*}}; count=R3 pair=R4{{$}}
// CHECK-NEXT: IADD R3, R3, R3; // {{.*}}; total=R3 count=R3{{$}}
// CHECK-NEXT: ISETP.EQ.AND P2, PT, R3, RZ, PT; // {{[^;]*}}; done=P2{{$}}
// CHECK-NEXT: @!P2 EXIT; // {{[^;]*}}; done=P2{{$}}
// PAGE:      MOV pair[0]:R4, RZ;
// PAGE:      IADD total/count:R3, total/count:R3, total/count:R3;
// PAGE:      @!done:P2 EXIT;
// PAGE:      text:#register
// PAGE-NEXT: pair[1] {{.+}} bank 3
    MOV pair[0], zero
    MOV pair[1], RZ
    LD.E count, [pair]
    IADD total, count, count
    ISETP.EQ.AND done, PT, R3, RZ, PT
    @!done EXIT
    EXIT
.end_kernel

.kernel virtual
.reg .f32 acc[2]
// CHECK-LABEL: Kernel virtual
// CHECK:      MOV [[A:R[0-9]+]], RZ; // acc[0]=[[A]]{{$}}
// CHECK-NEXT: MOV [[B:R[0-9]+]], RZ; // acc[1]=[[B]]{{$}}
// CHECK-NEXT: STS [[[A]]], [[B]]; // {{.*}}=
    MOV acc[0], RZ
    MOV acc[1], RZ
    STS [acc[0]], acc[1]
    EXIT
.end_kernel
