// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_20 %s 2>&1 | %{errors} %s --check-prefixes=CHECK
// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_35 %s 2>&1 | %{errors} %s --check-prefixes=CHECK

PSETP.AND.AND P7, PT, P0, P1, PT;
// CHECK: :[[#@LINE-1]]:15: error: predicate must be P0 to P6 or PT

PSETP.AND.AND !P0, PT, P0, P1, PT;
// CHECK: :[[#@LINE-1]]:15: error: PSETP has no bit for '!' on this operand

PSETP.AND.AND P0, PT, R0, P1, PT;
// CHECK: :[[#@LINE-1]]:23: error: expected a predicate

CSETP.NE.AND P0, PT, PR, PT;
// CHECK: :[[#@LINE-1]]:22: error: expected CC

P2R R0, CC, RZ, 0x1;
// CHECK: :[[#@LINE-1]]:9: error: expected PR
