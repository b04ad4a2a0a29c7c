// RUN: not llvm-mc-fermi -fermi-dialect=asfermi -mcpu=sm_30 -filetype=obj %s -o %t 2>&1 \
// RUN:   | grep -v ' // ' | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

!Shared 4          // CHECK: :[[#@LINE]]:2: error: !Shared must be inside a !Kernel
!Constant int 0    // CHECK: :[[#@LINE]]:11: error: !Constant needs a !Constant2 SIZE first
1
!EndConstant
!Constant2 8
!Constant2 8       // CHECK: :[[#@LINE]]:1: error: a file has one !Constant2
!Constant int 0
1.5                // CHECK: :[[#@LINE]]:1: error: expected an integer
4294967296         // CHECK: :[[#@LINE]]:1: error: 4294967296 does not fit 32 bits
1, 2, 3, 4         // CHECK: :[[#@LINE]]:7: error: this value ends past the 8 bytes
!EndConstant
!EndConstant       // CHECK: :[[#@LINE]]:1: error: this !EndConstant has no !Constant
!Constant int 0    // CHECK: :[[#@LINE]]:1: error: this !Constant has no !EndConstant
!Machine 16        // CHECK: :[[#@LINE]]:10: error: expected 32 or 64
!Kernel k
!Laebl x           // CHECK: :[[#@LINE]]:2: error: unknown directive '!Laebl'; did you mean !Label?
!Param 6           // CHECK: :[[#@LINE]]:8: error: a parameter's size must be a multiple of 4
!Param 4 1 1       // CHECK: :[[#@LINE]]:12: error: expected !Param SIZE [COUNT] and the end
!RegCount 63
!RegCount 64       // CHECK: :[[#@LINE]]:11: error: expected a number from 0 to 63
!BarCount 17       // CHECK: :[[#@LINE]]:11: warning: a block has 16 barriers
!RawInstruction 0x8000000000001de7 // CHECK: :[[#@LINE]]:17: error: expected 32 bits in hex
!Label a
!Label a           // CHECK: :[[#@LINE]]:8: error: this kernel has a label 'a' already
NOP; MOV R0, F1.5  // CHECK: :[[#@LINE]]:14: error: this operand has no room for a float
FADD R0, R1, 18    // CHECK: :[[#@LINE]]:14: error: expected a float as in F1.5
MOV32I R0, 0x123456789 // CHECK: :[[#@LINE]]:12: error: 0x123456789 does not fit 32 bits
SCHI 0, 0, 0       // CHECK: :[[#@LINE]]:{{.*}} error: expected ','; SCHI takes seven bytes
SCHI 2             // CHECK: :[[#@LINE]]:6: error: expected a byte
BRA !nowhere       // CHECK: :[[#@LINE]]:6: error: this kernel has no label 'nowhere'
!EndKernel
!Kernel open       // CHECK: :[[#@LINE]]:1: error: this !Kernel has no !EndKernel
