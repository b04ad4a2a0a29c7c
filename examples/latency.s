// The latency of an instruction, by the clock register.
//
//   llvm-mc-fermi -mcpu=sm_35 -filetype=obj latency.s -o latency.cubin
//
// Each latency_NAME(unsigned *ticks) times a chain of STEPS instructions, each
// of which reads the result of the one before. Launch one thread. The latency
// is *ticks / STEPS.
//
// On Kepler the assembler's own control bytes set the pace. To see what the
// hardware does with another stall, add -defsym STALL=N.

// The two clock reads are 49 instructions apart. On Kepler they then have the
// same place in their groups of seven, and so the same timing.
.ifndef STEPS
.set STEPS, 48
.endif

.reg x       = R0 // With R1 for a double.
.reg pointer = R2
.reg one     = R4 // With R5 for a double.
.reg start   = R6
.reg stop    = R7
.reg passes  = R8
.reg again   = P0

.macro link instruction:vararg
.ifdef STALL
    [stall=STALL] \instruction
.else
    \instruction
.endif
.endm

// `high` and `low` are the words of 1 in the instruction's type.
.macro latency name, high, low, instruction:vararg
.kernel latency_\name
.param .u64 ticks
.shared .u32 cell
    MOV32I one[0], \low;
    MOV32I one[1], \high;
    MOV x[0], RZ;
    MOV x[1], RZ;
    // The cell is at address 0 and holds 0, so a load of it yields its address.
    STS [cell], RZ;
    // The first pass only fills the instruction cache.
    MOV32I passes, 2;
pass_\name:
    // Both clock reads stand between two links, so what they cost cancels.
    link \instruction
    S2R start, SR_CLOCKLO;
.rept STEPS
    link \instruction
.endr
    S2R stop, SR_CLOCKLO;
    link \instruction
    IADD32I passes, passes, -1;
    ISETP.NE.AND again, PT, passes, RZ, PT;
    @again BRA pass_\name;

    ISUB stop, stop, start;
    MOV pointer[0], ticks;
    MOV pointer[1], ticks+4;
    ST.E [pointer], stop;
    EXIT;
.end_kernel
.endm

latency iadd, 0, 1, IADD x, x, one
latency imul, 0, 1, IMUL x, x, one
latency shl, 0, 1, SHL x, x, one
latency fadd, 0, 0x3f800000, FADD x, x, one
latency ffma, 0, 0x3f800000, FFMA x, x, one, one
latency mufu, 0, 0, MUFU.COS x, x
latency dfma, 0x3ff00000, 0, DFMA x, x, one, one
latency lds, 0, 0, LDS x, [x]
