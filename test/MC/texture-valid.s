// RUN: split-file %s %t
// RUN: %{both-ways} sm_20 %t/sm_20.s
// RUN: %{both-ways} sm_30 %t/sm_30.s
// RUN: %{both-ways} sm_35 %t/sm_35.s

//--- sm_20.s
// The words are from listings that NVIDIA's disassembler printed.
TEX.T R2, R4, 0x0, 0x0, 3D, 0x1;                                 // 80204000fc409c86
TLD.LZ.T R20, R2, 0x0, 1D, 0x1;                                  // 90004000fc251c86

//--- sm_30.s
// The words are from NVIDIA's listings and from its sm_30 libraries.
TEX.P R2, R4, 0x58, 0x0, 3D, 0x1;                                // 80204058fc409d06
TEX.T R6, R2, 0x55, 0x0, 2D, 0x1;                                // 80104055fc219c86
TEXDEPBAR 0x0;                                                   // f000000000001de6
TLD.LZ.NODEP.P R4, R0, 0x58, 1D, 0x1;                            // 90004058fc011f06
TLD.LZ.NODEP.T R2, R2, 0x5c, 1D, 0x1;                            // 9000405cfc209e86
@P0 TLD.B.LZ.P R32, R36, 0x0, 1D, 0x1;                           // 90044000fe480106

//--- sm_35.s
// Each text is what nvdisasm 11.8 prints for the word.
@!P2 LDG.E.S8.T.S R156, [R172];                                  // 600090857feab271
@P1 LDG.128.P.S R116, [R112];                                    // 6003103e7fc5c1d1
@P3 LDG.E.64.T R196, [R192];                                     // 6002908d7f8f0311
@P1 LDG.E.U8.S R236, [R160];                                     // 600010847fc683b1
@P6 LDG.E.S16.S R0, [R28];                                       // 600190847fd87001
@P2 LDG.U16.S R196, [R84];                                       // 600110047fc95311
STP.WAIT.P 0x1c;                                                 // 750000060e000002
STP.T 0x9c;                                                      // 750000014e000002
@!P6 TEX.B.LLA.DC.NDV.NODEP.T.S R155, R204, R120, 0x0, ARRAY_2D, 0x4; // 7d8076d1bc7b326e
TEX.LBA.AOFFI.DC.NODEP.P.S R80, R240, R62, 0x1e6e, 3D, 0x1;      // 6f376d069f5fc141
@P3 TEX.LZ.P.S R240, R184, 0x6, 1D, 0x3;                         // 6003100e7fcee3c1
@P4 TEX.B.LL.NODEP.T.S R100, R40, R224, 0x0, ARRAY_1D, 0x1;      // 7d803045f050a192
@P1 TEX.B.LB.NDV.NODEP.S R113, R20, R147, 0x0, CUBE, 0x1;        // 7d802384c9c451c6
@P1 TEXDEPBAR 0x36;                                              // 770000001b04003e
@!P6 TLD.B.LZ.MS.CL.NODEP.T R67, R8, R195, 0x0, ARRAY_1D, 0x0;   // 78000c41e1b8210e
@P5 TLD.LL.AOFFI.CL.NODEP.P.S R68, R164, R226, 0x658, 2D, 0xd;   // 70cb16b6f1569112
@!P6 TLD4.A.B.PTP.NDV.NODEP.P.S R152, R172, R4, 0x0, ARRAY_1D, 0xf; // 7dc0727e827ab262
@!P0 TLD4.R.AOFFI.DC.NDV.S R80, R224, R64, 0x3c8, ARRAY_1D, 0xf; // 71e40e7c20638141
@P2 TLD4.G.B.T R188, R180, R220, 0x0, ARRAY_3D, 0x8;             // 7dc021616e0ad2f2
@!P3 TMML.B.LOD.NDV.NODEP.T R108, R60, R220, 0x0, ARRAY_CUBE, 0x2; // 7e8003c9ee2cf1b2
@!P6 TMML.LOD.NODEP.P.S R188, R64, 0x1e89, 2D, 0x4;              // 76bd1292807902f2
@P2 TXA.NDV.NODEP.P.S R236, R152, 0xd80, 0x4;                    // 76db0012c04a63b2
@P4 TXA.NDV.T R12, R196, 0x1029, 0x5;                            // 76e0521540131032
@!P1 TXD.B.AOFFI.NODEP.T R168, R212, R16, 0x0, 2D, 0x0;          // 7e400081882752a2
@!P6 TXD.NODEP.P.S R20, R12, R96, 0x14b9, ARRAY_CUBE, 0xb;       // 762973eeb0783052
@P6 TXQ.B.NODEP.T R84, R36, 14, 0x0, 0xf;                        // 7d40003db8189152
@P5 TXQ.P.S R44, R148, TEX_SAMPLER_LOD, 0x13b1, 0xe;             // 7567623a245650b2
LDG.E.CG.64.P R208, [R196];                                      // 7000a08e7f9f1342
LDG.CS.S8.P R208, [R196];                                        // 700024067f9f1342
