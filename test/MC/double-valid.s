// RUN: split-file %s %t
// RUN: %{both-ways} sm_20 %t/sm_20.s
// RUN: %{both-ways} sm_30 %t/sm_30.s
// RUN: %{both-ways} sm_35 %t/sm_35.s

//--- sm_20.s
// The words are from listings that NVIDIA's disassembler printed.
DADD.S R2, -R6, -R6;                                             // 4800000018609f11
DADD R4, R6, 1;                                                  // 4800cffc00611c01
DFMA R2, -R10, R6, R2;                                           // 2004000018a09e01
DFMA R10, R6, -0.5, R2;                                          // 2004eff800629c01
DFMA R4, -R4, R2, c[0x10][0xc];                                  // 2004800034411e01
DFMA R14, R2, R14, -R4;                                          // 2008000038239d01
DFMA.RM R8, R6, R2, R10;                                         // 2094000008621c01
DFMA.RP R2, R6, R2, R10;                                         // 2114000008609c01
DFMA.RZ R14, R6, R2, R10;                                        // 2194000008639c01
@P0 DMUL R20, R6, -1.80143985094819840000e+16;                   // 5000f0d400650001
DMUL R2, R2, R2;                                                 // 5000000008209c01
DSETP.EQ.AND P0, PT, -R6, +INF , PT;                             // 190edffc0061de01
DSETP.GE.AND P0, PT, R4, R6, PT;                                 // 1b0e00001841dc01
DSETP.GTU.AND P0, PT, |R6|, +INF , PT;                           // 1e0edffc0061dc81
DSETP.GT.AND P0, PT, -R6, RZ, PT;                                // 1a0e0000fc61de01
DSETP.LE.AND P0, PT, R2, R4, PT;                                 // 198e00001021dc01
DSETP.LT.AND P0, PT, -R6, +INF , P0;                             // 1880dffc0061de01
DSETP.NE.AND P1, PT, R8, R2, PT;                                 // 1a8e00000883dc01

//--- sm_30.s
// The words are from NVIDIA's listings and from its sm_30 libraries.
DADD R10, |R8|, |R2|;                                            // 4800000008829cc1
DADD R2, -R8, c[0x0][0x140];                                     // 4800400500809e01
DADD R4, R4, -c[0x0][0x148];                                     // 4800400520411d01
DFMA R12, -R4, c[0x0][0x1b0], -R2;                               // 20044006c0431f01
DMNMX R2, |R4|, R2, !PT;                                         // 081e000008409c81
DMNMX.S R12, R4, |R2|, PT;                                       // 080e000008431c51
@!P0 DMNMX R4, R2, c[0x2][0x0], PT;                              // 080e480000212001
DMUL R8, -R6, R2;                                                // 5000000008621e01
DMUL R2, R2, c[0x2][0x0];                                        // 5000480000209c01
DSET.LTU.AND RZ.CC, |R28|, 16777216, PT;                         // 148fd05c01cfdc81
DSET.EQ.AND RZ.CC, R2, RZ, PT;                                   // 110f0000fc2fdc01
DSET.GE.AND RZ.CC, R4, c[0x2][0x8], PT;                          // 130f4800204fdc01
DSET.LEU.AND RZ.CC, R56, R28, PT;                                // 158f0000738fdc01
DSET.GEU.AND RZ.CC, R6, R4, PT;                                  // 170f0000106fdc01
DSETP.LT.AND P1, PT, |R28|, |R2|, PT;                            // 188e000009c3dcc1
DSETP.EQ.OR P0, PT, RZ, c[0x0][0x148], !P0;                      // 1930400523f1dc01
DSETP.NEU.AND P0, PT, R10, -1, PT;                               // 1e8eeffc00a1dc01
DSETP.LE.AND P0, PT, R4, c[0x2][0x0], PT;                        // 198e48000041dc01
DSETP.GT.AND P0, PT, |R4|, |R2|, PT;                             // 1a0e00000841dcc1
DSETP.GE.AND P0, PT, R12, c[0x2][0xa8], PT;                      // 1b0e4802a0c1dc01
DSETP.LTU.AND P0, PT, R6, R2, PT;                                // 1c8e00000861dc01
DSETP.EQU.AND P0, PT, R2, RZ, PT;                                // 1d0e0000fc21dc01
DSETP.LEU.AND P0, PT, |R4|, |R2|, PT;                            // 1d8e00000841dcc1
DSETP.GTU.AND P0, PT, R2, c[0x0][0x150], PT;                     // 1e0e40054021dc01
DSETP.GEU.AND P0, PT, R4, R6, P0;                                // 1f0000001841dc01

//--- sm_35.s
// Each text is what nvdisasm 11.8 prints for the word.
@!P6 DADD.RZ R162.CC, -|R8|, -|c[0x6][-0x15c0]|;                 // 639f0cdd4838228a
@P3 DADD R136, -R76, -8.NEG.ABS;                                 // cb990201000d3221
@!P5 DADD.RP.S R128.CC, R60, |R0|;                               // e39408000074f202
@P0 DADD.RM R6.CC, R228, -c[0x1][-0x70e8];                       // 63850431e303901a
@P4 DCHK.DIVIDE.S P5, -R8, -0.125.NEG.ABS;                       // cbd901fe005020a1
@!P1 DCHK.DIVIDE.S PT, |R188|, |c[0x16][-0x2470]|;               // 63d202db7266f0e2
@!P3 DCHK.DIVIDE P4, |R180|, |R196|;                             // e3d20000622ed082
@P1 DFMA.RP.S R100.CC, -R28, -8, -R124;                          // bbddf20100447191
@!P3 DFMA.RZ.S R8, R12, c[0x9][-0x1a20], -R212;                  // 5bf3513cbc6c3022
@P6 DFMA.RM.S R136, -R8, R28, R156;                              // dbaa70000e582222
@P1 DFMA.RP.S R8.CC, R240, R84, -c[0x1][-0x3c80];                // 9bd550387047c022
@P0 DMNMX.S R114.CC, -|R148|, -|c[0x1b][-0x16ec]|, !P4;          // 629f337d22c251ca
@P6 DMNMX R128, |R220|, 0.125.NEG.ABS, !P4;                      // c29331fe001b7201
@P6 DMNMX R112.CC, -|R184|, -R120, !P4;                          // e28f30003c1ae1c2
@P5 DMUL.RZ R42.CC, -R142, c[0xd][0x38a0];                       // 640c0da7141638aa
@!P4 DMUL.RM R110, -R152, -0.8671875;                            // cc0805ff5e3261b9
@!P2 DMUL.RP R126.CC, R58, R52;                                  // e40408001a28e9fa
@!P3 DSET.BF.NE.XOR.S R8.CC, -R88, -8.NEG.ABS, !P4;              // 99aef201006d6021
@P1 DSET.BF.GTU.AND.S R172.CC, -|R148|, |c[0x1][-0x2f80]|, !P4;  // 4ae4f03a104652b2
@!PT DSET.NUM.OR.S R220, -|R212|, R20, P4;                       // ca3950000a7f5372
@P0 DSET.NEU.AND.S R176, -R36, -c[0x1f][-0x1140], !P0;           // 496863fdd84092c2
@P1 DSET.BF.LE.XOR.S R248.CC, -R24, c[0xc][-0x7680], P0;         // 489e4191304463e2
@!P5 DSET.EQU.AND R182.CC, |R94|, -|c[0xc][0x2358]|, !P0;        // 4b54a1846b357ada
@P6 DSET.GT.XOR.S R64.CC, R156, |c[0x9][0x110]|, !P4;            // 4826b120225a7102
@P5 DSET.T.OR.S R14.CC, R22, |c[0x12][0x2c28]|, P3;              // 487d8e458554583a
@P3 DSET.BF.NAN.OR R120.CC, -R196, -|c[0x1e][0x7170]|, P0;       // 49c5c3ce2e0f11e2
@!P4 DSET.LEU.AND R216, -|R4|, |c[0x15][-0x66b8]|, P5;           // 4a58d6b329301362
@P5 DSET.BF.EQ.XOR R170.CC, -R196, c[0x18][-0x5868], P5;         // 48965714f31712aa
@!P6 DSET.BF.LT.OR R128, |R72|, -c[0x4][0x2770], P4;             // 4b891084ee392202
@P6 DSET.F.AND R84, |R144|, -c[0x0][-0x7d20], P0;                // 4b0000105c1a4152
@!PT DSET.GE.AND R56.CC, R52, -c[0x1][0x7910], !P4;              // 4934302f223cd0e2
@P5 DSET.LTU.AND.S R160.CC, |R216|, c[0x14][-0xe90], !P4;        // 4a4c329e2e576282
@!P0 DSET.GEU.AND.S R184.CC, -R44, -c[0x14][0x64f0], !P4;        // 4974728c9e60b2e2
@!P0 DSETP.EQ.XOR P2, P1, -|R132|, -|c[0x1b][0x6890]|, !P6;      // 5c12fb6d12221346
@P0 DSETP.LTU.OR P1, P0, R16, 8.NEG.ABS, P4;                     // b449920100004121
@!P2 DSETP.NAN.AND P1, P4, R48, -|R244|, !P4;                    // dc40b0007a28c132
@!PT DSETP.NE.AND.S P2, P0, R164, c[0x16][0x6d70], !P0;          // 5c2822cdae7e9042
@!P3 DSETP.F.OR PT, P4, -|R172|, -c[0x1c][-0x3d50], !P4;         // 5c017398562eb3f2
@P6 DSETP.GE.XOR PT, P0, -|R164|, -c[0x14][0xb0], !P4;           // 5c327280161a93e2
@P4 DSETP.NEU.XOR.S PT, P4, R24, |c[0xe][0x6de0]|, !P0;          // 5c6aa1cdbc5060f2
@!P3 DSETP.LEU.AND P3, P0, -|R60|, -|c[0x9][-0x6e70]|, PT;       // 5c58dd32322cf362
@P5 DSETP.NUM.OR.S P5, P4, |R84|, c[0x8][-0x5e80], !P0;          // 5c392114305552b2
@P4 DSETP.GT.XOR.S PT, P4, |R68|, c[0x16][-0x6d60], !P4;         // 5c2232d2545112f2
@P1 DSETP.GTU.XOR.S P3, P4, |R248|, |c[0x5][-0x5520]|, !P4;      // 5c62b0b55c47e272
@!P3 DSETP.LE.XOR.S P2, P4, -|R244|, c[0x1a][0x5860], !P0;       // 5c1a634b0c6fd252
@!P1 DSETP.GEU.OR P1, P0, |R96|, |c[0xd][-0x1200]|, P4;          // 5c7191bdc0258222
@!P2 DSETP.EQU.XOR.S PT, P0, -|R244|, |c[0x1a][0x5890]|, P0;     // 5c52c34b126bd2e2
@!P5 DSETP.T.AND.S PT, P3, |R168|, -|c[0x7][-0x4a74]|, !P0;      // 5c78a0f6b1f6a3ee
@P3 DSETP.LT.OR P2, P0, -R80, c[0x1e][0x2230], P4;               // 5c0953c4460d4042
