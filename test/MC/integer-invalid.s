// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_20 %s 2>&1 | %{errors} %s --check-prefixes=CHECK,GF100
// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_35 %s 2>&1 | %{errors} %s --check-prefixes=CHECK,GK110

IADD R0, R1, 0x80000;
// CHECK: :[[#@LINE-1]]:14: error: 0x80000 does not fit 20 bits (-0x80000 to 0x7ffff); IADD32I takes 32

IADD R0, R1, -0x80001;
// CHECK: :[[#@LINE-1]]:14: error: -0x80001 does not fit 20 bits (-0x80000 to 0x7ffff); IADD32I takes 32

IADD R0, R1, 1.5;
// CHECK: :[[#@LINE-1]]:14: error: expected an integer, not a float

IADD R0, -R1, -R2;
// CHECK: :[[#@LINE-1]]:15: error: IADD has no encoding for a minus on 'a' with a minus on 'b'

IADD.PO R0, -R1, R2;
// CHECK: :[[#@LINE-1]]:5: error: IADD has no encoding for a minus on 'a' with '.PO'

IADD32I R0, R1, 0x100000000;
// CHECK: :[[#@LINE-1]]:17: error: 0x100000000 does not fit 32 bits (-0x80000000 to 0xffffffff)

IMAD.U32 R0, R1, R2, R3;
// CHECK: :[[#@LINE-1]]:5: error: '.U32' could be either of two modifiers of IMAD; write both

ISCADD R0, R1, R2, 32;
// CHECK: :[[#@LINE-1]]:20: error: 0x20 does not fit 5 bits (0x0 to 0x1f)

ISETP.GE R0, R1, R2;
// CHECK: :[[#@LINE-1]]:10: error: expected a predicate

ISETP.LTU P0, R1, R2;
// CHECK: :[[#@LINE-1]]:6: error: ISETP has no modifier '.LTU'; it takes F, LT, EQ, LE, GT, NE, GE, T, U32, S32, X, AND, OR, XOR or S

IMADSP.U32.S24.U32 R0, R1, R2, R3;
// GF100: :[[#@LINE-1]]:1: error: IMADSP is not on sm_20; the first chip that has it is sm_30
// GK110: :[[#@LINE-2]]:15: error: IMADSP has no encoding for '.U32' with '.S24' with '.U32'
