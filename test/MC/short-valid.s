// The 32-bit instructions go two to a slot. The words are the least bits for
// which cuobjdump printed each name; the operands are as envytools reports them.
// RUN: %{both-ways} sm_20 %s

@P0 FADD_N R0, R0, R0;                // 00000049
@P0 FMUL_N R0, R0, R0;                // 000000a8
FFMA_N R0, R0, R0, R0;                // 0000000e
@P0 IADD_N R0, R0, R0;                // 0000002c
@P0 LOP_N.AND R0, R0, R0;             // 0000001d
@P0 SHL_N R0, R0, 0x0;                // 00000208
@P0 SHR_N R0, R0, 0x0;                // 80000208
@P0 MOV_N R0, R0;                     // 00000028
@P0 MOVI_N R0, 0x0;                   // 00000118
@P0 S2R_N R0, SR_LANEID;              // 40000008
@P0 LDS_N R0, [R0];                   // 0000004a
@P0 STS_N [R0], R0;                   // 0000005a
@P0 MUFU_N.COS R0, R0;                // 80000008
@P0 NOP_N;                            // 00000008
