// y[i] = a * x[i] + y[i] for Fermi, which has no timing prefixes.
.arch sm_20

.kernel saxpy
.param .f32 a
.param .u64 x
.param .u64 y
.param .u32 n

.reg i      = R0
.reg thread = R3
.reg past   = P0

          MOV R1, c[0x1][0x100];                // the stack pointer
          S2R i, SR_CTAID.X;
          S2R thread, SR_TID.X;
          IMAD i, i, c[0x0][0x8], thread;       // c[0x0][0x8] is the block's size
          ISETP.GE.U32.AND past, PT, i, n, PT;
    @past EXIT;
          MOV32I R3, 0x4;
          IMAD.U32.U32 R4.CC, i, R3, x;
          IMAD.U32.U32.HI.X R5, i, R3, x+4;
          IMAD.U32.U32 R2.CC, i, R3, y;
          IMAD.U32.U32.HI.X R3, i, R3, y+4;
          LD.E R4, [R4];
          LD.E R0, [R2];
          FFMA R6, R4, a, R0;
          ST.E [R2], R6;
          EXIT;
.end_kernel
