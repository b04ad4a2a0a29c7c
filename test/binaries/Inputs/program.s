// A module with one of each thing that names a place in the code.
.extern .func helper, "#ii"
.visible .global .u32 counter

.kernel _Z6choosePij
.param .u64 out
.param .u32 choice
.shared .u32 tile[64]
.attribute MAX_THREADS, 256, 1, 1
.pushsection .nv.constant2._Z6choosePij
.align 4
.word one - start, two - start
.word 0x40
.popsection
start:
    S2R R0, SR_CTAID.X;
    MOV R2, out+4;
    MOV R4, choice;
    SHL R4, R4, 0x2;
    LDC R4, c[0x2][R4];
    BRX R4 `(start - . - 8);
one:
    IADD R0, R0, c[0x2][0x8];
    MOV32I R2, 32@lo(counter);
    MOV32I R3, 32@hi(counter);
two:
.here load
    LD.E.CG R5, [R2];
    ISETP.EQ.AND P0, PT, R5, RZ, PT;
@P0 BRA one;
    CAL twice;
    JCAL helper;
    EXIT;
.subroutine twice
    IADD R0, R0, R0;
    RET;
end:
.attribute LD_CACHEMOD_INSTR_OFFSETS, load
.end_kernel

.kernel other
    EXIT;
.end_kernel

.section .debug_line
.word lines_end - lines
lines:
.short 2
.word program - header
header:
.byte 1, 1, -5, 14, 10, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0
.asciz "choose.cu"
.byte 0, 0, 0, 0
program:
.byte 0, 9, 2
.dword _Z6choosePij
.byte 1
.line_step 1, one - start
.line_step 1, load - one - 8
.line_step 1, 8
.byte 2
.sleb128 end - load
.byte 0, 1, 1
lines_end:
