// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_20 %s 2>&1 | %{errors} %s --check-prefixes=CHECK,GF100
// RUN: not llvm-mc-fermi -triple=fermi -mcpu=sm_35 %s 2>&1 | %{errors} %s --check-prefixes=CHECK,GK110

BAR.SYNC 0x0, 0x1000;
// GF100: :[[#@LINE-1]]:1: error: this form of BAR is not on sm_20; the first chip that has it is sm_30
// GK110: :[[#@LINE-2]]:15: error: 0x1000 does not fit 12 bits (0x0 to 0xfff)

BAR.ARV 0x0, 0x1000;
// CHECK: :[[#@LINE-1]]:14: error: 0x1000 does not fit 12 bits (0x0 to 0xfff)

MEMBAR;
// CHECK: :[[#@LINE-1]]:1: error: MEMBAR needs one more modifier: CTA, GL or SYS

VOTE.ANY R0, P0;
// CHECK: :[[#@LINE-1]]:16: error: too few operands; expected a predicate

NOP 0x10000;
// CHECK: :[[#@LINE-1]]:5: error: 0x10000 does not fit 16 bits (0x0 to 0xffff)
