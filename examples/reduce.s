// sums[block] = the sum of that block's 256 elements of data: a loop, shared
// memory and a barrier. The assembler works out the timing.
.arch sm_35

.set THREADS, 256

.kernel reduce
.param .u64 data
.param .u64 sums
.shared .f32 partial[THREADS]
.attribute REQNTID, THREADS, 1, 1

.reg thread = R0
.reg block  = R4
.reg slot   = R5                                // thread * 4
.reg sum    = R6
.reg half   = R7                                // how many threads still add
.reg other  = R8
.reg four   = R9
.reg adds   = P0
.reg more   = P1

          MOV R1, c[0x0][0x44];                 // the stack pointer
          S2R thread, SR_TID.X;
          S2R block, SR_CTAID.X;
          MOV32I four, 4;
          ISCADD other, block, thread, 8;       // block * 256 + thread
          IMAD.U32.U32 R2.CC, other, four, data;
          IMAD.U32.U32.HI.X R3, other, four, data+4;
          LD.E sum, [R2];
          SHL slot, thread, 2;
          STS [slot+partial], sum;
          MOV32I half, THREADS/2;

// Every thread goes round as often as the others, so the warps never diverge.
fold:     BAR.SYNC 0;
          ISETP.LT.U32.AND adds, PT, thread, half, PT;
          ISCADD other, half, slot, 2;
    @adds LDS other, [other+partial];
    @adds FADD sum, sum, other;
    @adds STS [slot+partial], sum;
          SHR.U32 half, half, 1;
          ISETP.NE.AND more, PT, half, RZ, PT;
    @more BRA fold;

          ISETP.NE.AND P0, PT, thread, RZ, PT;
      @P0 EXIT;
          IMAD.U32.U32 R2.CC, block, four, sums;
          IMAD.U32.U32.HI.X R3, block, four, sums+4;
          ST.E [R2], sum;
          EXIT;
.end_kernel
