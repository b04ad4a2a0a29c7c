// The size of the instruction caches, by timing loops of growing length.
//
//   llvm-mc-fermi -mcpu=sm_35 -filetype=obj instruction-cache.s -o fetch.cubin
//
// Each fetch_N(unsigned *result) runs a loop of N NOPs, which wait for nothing
// but their fetch. Launch one thread. result[0] gets the ticks of the last pass,
// and result[1] the loop's bytes, with Kepler's control words. The ticks for an
// instruction step up where the loop outgrows a cache.

.ifndef PASSES
.set PASSES, 4
.endif

.reg pointer = R0 // With R1.
.reg start   = R2
.reg stop    = R3
.reg passes  = R4
.reg bytes   = R5
.reg again   = P0

.macro fetch count
.kernel fetch_\count
.param .u64 result
    MOV32I passes, PASSES;
top_\count:
    S2R start, SR_CLOCKLO;
.rept \count
    NOP;
.endr
    S2R stop, SR_CLOCKLO;
    IADD32I passes, passes, -1;
    ISETP.NE.AND again, PT, passes, RZ, PT;
    @again BRA top_\count;
bottom_\count:
    ISUB stop, stop, start;
    MOV32I bytes, bottom_\count - top_\count;
    MOV pointer[0], result;
    MOV pointer[1], result+4;
    ST.E [pointer], stop;
    ST.E [pointer+4], bytes;
    EXIT;
.end_kernel
.endm

// From 1 KiB to 192 KiB of NOPs.
.irp count, 128, 256, 384, 512, 768, 1024, 1536, 2048, 3072, 4096, 6144, 8192, 12288, 16384, 24576
fetch \count
.endr
