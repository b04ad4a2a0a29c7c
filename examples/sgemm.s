// A register-blocked SGEMM with no register bank conflict.
//
//   llvm-mc-fermi -mcpu=sm_35 -filetype=obj sgemm.s -o sgemm.cubin
//   fermi-cubin report --arch=sm_35 sgemm.s -o sgemm.html
//
// sgemm_nt(float *product, const float *left, const float *right,
//          unsigned m, unsigned n, unsigned k)
//
// product (m by n) = left (m by k) * the transpose of right (n by k). All are
// column-major, aligned to 16 bytes and under 2^32 elements. m and n are
// multiples of 64, and k of 16; none is 0. Launch m/64 by n/64 blocks of 256
// threads. A block makes 64 by 64 elements, and a thread 4 by 4.

.set TILE, 64  // A tile's rows.
.set DEPTH, 16 // Its columns.

// Kepler's banks are R0 R2 | R1 R3 | R4 R6 | R5 R7, and so on in eights. The
// quads from `left` lie in banks 0 and 1, and those from `right` in 2 and 3.
// There are two of each, so that one is loaded while the other is used.
.reg a0 = R0
.reg b0 = R4
.reg a1 = R8
.reg b1 = R12

// The sum cJI += a[I] * b[J] needs a third bank.
.macro column j, row0, row1, row2, row3
.reg c\j\()0 = \row0
.reg c\j\()1 = \row1
.reg c\j\()2 = \row2
.reg c\j\()3 = \row3
.endm
column 0, R21, R23, R29, R31 // Bank 3, as b[0] is in 2.
column 1, R20, R22, R28, R30 // Bank 2, as b[1] is in 3.
column 2, R17, R16, R19, R18 // Whichever of 0 and 1 a[I] is not in.
column 3, R25, R24, R27, R26

.reg next_a = R32 // Two quads: this thread's part of the next tiles.
.reg next_b = R36
.reg from_a = R40 // Two pairs: where those are.
.reg from_b = R42
.reg row    = R44 // In bytes, this thread's first row in a tile of `left`,
.reg col    = R45 // and in one of `right`.
.reg slot   = R46 // Where in the tiles its part goes.
.reg rest   = R47 // The columns yet to be read.
.reg more   = P0

// Addresses are worked out in registers that hold no quad just then.
.reg index  = R0
.reg to     = R2 // With R3.
.reg scale  = R4
.reg line   = R5
.reg block  = R6

// pair = base + 4 * index
.macro address pair, base
    MOV32I scale, 4;
    IMAD.U32.U32 \pair[0].CC, index, scale, \base;
    IMAD.U32.U32.HI.X \pair[1], index, scale, \base+4;
.endm

// index = this thread's first row, in the tile of the block's `axis`
.macro first_row axis, offset
    S2R block, SR_CTAID.\axis;
    SHR.U32 index, \offset, 2;
    ISCADD index, block, index, 6;
.endm

// Moves on by some columns, in a matrix with that many rows.
.macro advance pair, rows, columns
    MOV32I scale, 4 * \columns;
    IMAD.U32.U32 \pair[0].CC, scale, \rows, \pair[0];
    IMAD.U32.U32.HI.X \pair[1], scale, \rows, \pair[1];
.endm

.macro barrier
.if .fermi.sm < 30
    BAR.RED.POPC RZ, RZ, RZ, PT;
.else
    BAR.SYNC 0;
.endif
.endm

.macro fetch a, b, step
    LDS.128 \a, [row + tile_a + 4 * TILE * (\step)];
    LDS.128 \b, [col + tile_b + 4 * TILE * (\step)];
.endm

.macro multiply a, b
.irp j, 0, 1, 2, 3
.irp i, 0, 1, 2, 3
    FFMA c\j\i, \a[\i], \b[\j], c\j\i;
.endr
.endr
.endm

.kernel sgemm_nt
.param .u64 product
.param .u64 left
.param .u64 right
.param .u32 m
.param .u32 n
.param .u32 k
.shared .align 16 .f32 tile_a[TILE * DEPTH]
.shared .align 16 .f32 tile_b[TILE * DEPTH]
.attribute REQNTID, 256, 1, 1
    S2R line, SR_TID.X;
    SHL slot, line, 4;
    LOP.AND row, slot, 0xf0;
    LOP.AND col, line, 0xf0;

    // Each thread copies four rows of one column of each tile.
    SHR.U32 line, line, 4;
    first_row X, row
    IMAD index, line, m, index;
    address from_a, left
    first_row Y, row
    IMAD index, line, n, index;
    address from_b, right
    LD.E.128 next_a, [from_a];
    LD.E.128 next_b, [from_b];
    MOV rest, k;
.irp j, 0, 1, 2, 3
.irp i, 0, 1, 2, 3
    MOV c\j\i, RZ;
.endr
.endr

tiles:
    STS.128 [slot + tile_a], next_a;
    STS.128 [slot + tile_b], next_b;
    IADD32I rest, rest, -DEPTH;
    advance from_a, m, DEPTH
    advance from_b, n, DEPTH
    ISETP.NE.AND more, PT, rest, RZ, PT;
    barrier
    fetch a0, b0, 0
    // These arrive while the tiles at hand are multiplied.
    @more LD.E.128 next_a, [from_a];
    @more LD.E.128 next_b, [from_b];
.set step, 0
.rept DEPTH / 2
    fetch a1, b1, step+1
    multiply a0, b0
.set step, step + 2
.if step < DEPTH
    fetch a0, b0, step
.endif
    multiply a1, b1
.endr
    barrier
    @more BRA tiles;

    first_row Y, col
    IMUL line, index, m;
    first_row X, row
    IADD index, index, line;
    address to, product
.irp j, 0, 1, 2, 3
.irp i, 0, 1, 2, 3
    ST.E [to + 4 * \i], c\j\i;
.endr
.if \j < 3
    advance to, m, 1
.endif
.endr
    EXIT;
.end_kernel
