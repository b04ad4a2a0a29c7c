// The latency of the data caches, by a chase round a ring of pointers.
//
//   llvm-mc-fermi -mcpu=sm_35 -filetype=obj pointer-chase.s -o chase.cubin
//
// chase_ca and chase_cg(unsigned *result, char *ring, unsigned links,
//                       unsigned stride, unsigned rounds)
//
// Launch one thread. The ring has links * stride bytes, and the stride is a
// multiple of 8. The kernel links the ring, and then twice makes rounds * UNROLL
// loads, which should be at least one lap. Neither count may be 0.
//
// result[0] gets the ticks of the second run, and result[1] the offset at which
// the chase ended. The ticks for a load step up where the ring outgrows a cache.

.ifndef UNROLL
.set UNROLL, 32
.endif

.reg here   = R0 // With R1.
.reg next   = R2 // With R3.
.reg left   = R4
.reg passes = R5
.reg start  = R6
.reg stop   = R7
.reg offset = R8
.reg more   = P0

.macro load_address pair, parameter
    MOV \pair[0], \parameter;
    MOV \pair[1], \parameter+4;
.endm

.macro count_down counter, target
    IADD32I \counter, \counter, -1;
    ISETP.NE.AND more, PT, \counter, RZ, PT;
    @more BRA \target;
.endm

// The move waits for the last load, and the clock read for the move.
.macro read_clock time
    MOV \time, here;
    S2R \time, SR_CLOCKLO;
.endm

.macro chase policy
.kernel chase_\policy
.param .u64 result
.param .u64 ring
.param .u32 links
.param .u32 stride
.param .u32 rounds
    load_address next, ring
    MOV left, links;
link_\policy:
    MOV here[0], next[0];
    MOV here[1], next[1];
    IADD next[0].CC, next[0], stride;
    IADD.X next[1], next[1], RZ;
    ST.E.64 [here], next;
    count_down left, link_\policy
    // The last link leads back to the first.
    load_address next, ring
    ST.E.64 [here], next;
    MEMBAR.GL;

    load_address here, ring
    MOV32I passes, 2;
pass_\policy:
    MOV left, rounds;
    read_clock start
round_\policy:
.rept UNROLL
    LD.E.\policy\().64 here, [here];
.endr
    count_down left, round_\policy
    read_clock stop
    count_down passes, pass_\policy

    ISUB stop, stop, start;
    ISUB offset, here, ring;
    load_address next, result
    ST.E [next], stop;
    ST.E [next+4], offset;
    EXIT;
.end_kernel
.endm

// .CA may keep a line at every level of cache, and .CG only in L2.
chase ca
chase cg
