// Addition of long numbers, with the carry that C cannot name.
//
//   llvm-mc-fermi -mcpu=sm_35 -filetype=obj multiword-add.s -o add.cubin
//
// multiword_add(unsigned *sums, unsigned *carries, const unsigned *xs,
//               const unsigned *ys, unsigned count)
//
// Thread i adds the i-th numbers of xs and ys, and writes the sum and its carry
// out, 0 or 1. A number is WORDS words, the lowest first, aligned to 16 bytes.
// Launch blocks of 256 threads.

.ifndef WORDS
.set WORDS, 8
.endif
.if WORDS < 4 || WORDS > 24 || WORDS % 4
.error "WORDS must be 4, 8, 12, 16, 20 or 24"
.endif

.reg x_at  = R0 // With R1.
.reg y_at  = R2 // With R3.
.reg i     = R4
.reg size  = R5
.reg carry = R6
.reg limbs = R8 // Those of x, and then those of y.
.reg past  = P0

// pair = base + i * size
.macro element pair, base
    IMAD.U32.U32 \pair[0].CC, i, size, \base;
    IMAD.U32.U32.HI.X \pair[1], i, size, \base+4;
.endm

.kernel multiword_add
.param .u64 sums
.param .u64 carries
.param .u64 xs
.param .u64 ys
.param .u32 count
.attribute REQNTID, 256, 1, 1
    S2R R0, SR_CTAID.X;
    S2R R1, SR_TID.X;
    ISCADD i, R0, R1, 8;
    ISETP.GE.U32.AND past, PT, i, count, PT;
    @past EXIT;

    MOV32I size, 4 * WORDS;
    element x_at, xs
    element y_at, ys
.set word, 0
.rept WORDS / 4
    LD.E.128 limbs[word], [x_at + 4 * word];
    LD.E.128 limbs[WORDS + word], [y_at + 4 * word];
.set word, word + 4
.endr

    // .CC writes the carry, and .X adds it in.
    IADD limbs[0].CC, limbs[0], limbs[WORDS];
.set word, 1
.rept WORDS - 1
    IADD.X limbs[word].CC, limbs[word], limbs[WORDS + word];
.set word, word + 1
.endr
    IADD.X carry, RZ, RZ;

    element x_at, sums
.set word, 0
.rept WORDS / 4
    ST.E.128 [x_at + 4 * word], limbs[word];
.set word, word + 4
.endr
    MOV32I size, 4;
    element y_at, carries
    ST.E [y_at], carry;
    EXIT;
.end_kernel
