// RUN: split-file %s %t
// RUN: %{both-ways} sm_20 %t/sm_20.s
// RUN: %{both-ways} sm_30 %t/sm_30.s
// RUN: %{both-ways} sm_35 %t/sm_35.s

//--- sm_20.s
// The words are from listings that NVIDIA's disassembler printed.
IADD R34.CC, R40, -0x5c6be;                                      // 4801e8e50a889c03
IADD R33, -R3, R2;                                               // 4800000008385e03
IADD.X R0, R0, c[0x0][0x24];                                     // 4800400090001c43
IADD32I R21.CC, R31, -0x7a7ba22f;                                // 0e16117745f55c02
ICMP.NE.U32 R13, R0, -0x1, R16;                                  // 32a0fffffc035c03
ICMP.EQ R7, R6, R2, R0;                                          // 310000000861dc23
ICMP.LT R15, RZ, c[0x10][0x8], R17;                              // 30a2400027f3dc23
ICMP.LE R7, R7, 0x4342, R0;                                      // 3180c10d0871dc23
IMAD.U32.U32.HI.X R7.CC, R3, c[0x0][0x30], RZ;                   // 20ff4000c031dc43
IMAD R11, R0, R2, -c[0x0][0x48];                                 // 200480012002dda3
IMAD.U32.U32 R6, -R3, R5, R6;                                    // 200c000014319e03
IMAD R2, R2, 0x3, R0;                                            // 2000c0000c209ca3
IMNMX.U32 R3, R4, R3, !PT;                                       // 081e00000c40dc03
IMNMX R6, R5, 0x400, PT;                                         // 080ec01000519c23
IMNMX R3, R3, c[0x0][0x24], PT;                                  // 080e40009030dc23
IMUL.U32.U32.HI R2, R0, -0x1;                                    // 5000fffffc009c43
IMUL.U32.U32 R9.CC, R3, c[0x0][0x30];                            // 50014000c0325c03
IMUL R15, R14, R2;                                               // 5000000008e3dca3
IMUL32I.U32.U32 R15, R15, -0x36f0255e;                           // 13243f6a88f3dc02
@P1 ISCADD R2, -R2, 0x10, 0x1;                                   // 4100c00040208423
ISCADD R4, R3, -R0, 0x1;                                         // 4080000000311c23
ISCADD R2, R4, c[0x0][0x0], 0x2;                                 // 4000400000409c43
ISET.EQ.U32.AND R4, R13, R4, PT;                                 // 110e000010d11c03
ISET.LT.AND R2, R2, c[0x0][0x28], PT;                            // 108e4000a0209c23
ISET.GE.U32.AND R0, R17, R0, PT;                                 // 130e000001101c03
ISET.GT.U32.AND R13, R17, R18, PT;                               // 120e000049135c03
ISET.LE.U32.AND R33, R27, R2, PT;                                // 118e000009b85c03
@!P0 ISET.NE.U32.AND R0, R0, R8, PT;                             // 128e000020002003
ISETP.EQ.U32.AND P6, PT, R3, -0x1, P6;                           // 190cfffffc3ddc03
ISETP.GE.OR P1, PT, R5, c[0x0][0x24], P1;                        // 1b2240009053dc23
ISETP.GT.U32.X.AND P0, PT, R16, R3, PT;                          // 1a0e00000d01dc43
ISETP.LE.AND P0, PT, R0, R3, PT;                                 // 198e00000c01dc23
ISETP.LT.AND P0, PT, R4, RZ, PT;                                 // 188e0000fc41dc23
ISETP.GT.U32.XOR P1, PT, R15, R16, P0;                           // 1a40000040f3dc03
ISETP.NE.AND P0, PT, R5, 0x0, PT;                                // 1a8ec0000051dc23
ISUB RZ.CC, c[0x0][0x28], RZ;                                    // 48014000a3ffde03
ISUB.X R14, R0, R5;                                              // 4800000014039d43
ISUB R1, R1, 0x8;                                                // 4800c00020105d03
ISUB R2, 0x3, R2;                                                // 4800c0000c209e03
ISUB R0, R0, c[0x0][0x0];                                        // 4800400000001d03

//--- sm_30.s
// The words are from NVIDIA's listings and from its sm_30 libraries.
IADD32I R2, -R2, -0x2;                                           // 0bfffffff8209e02
IADD32I.X R0, R0, -0x1;                                          // 0bfffffffc001c42
IADD32I R0.CC, -R18, 0x1;                                        // 0c00000005201e02
ICMP.GT R3, R3, RZ, R0;                                          // 32000000fc30dc23
IMAD R24, R18, -0x8, -R4;                                        // 2008ffffe1261da3
IMADSP.SD R3, R4, c[0x0][0x15c], R2;                             // 018440057040dc03
IMNMX R3, R2, -0x7, !PT;                                         // 081effffe420dc23
IMUL32I.U32.U32.HI R4, R4, -0x7df7df7d;                          // 120820820c411c42
ISCADD R2.CC, R24, -0x10, 0x4;                                   // 4001ffffc1809c83
ISCADD R4.CC, -R4, c[0x0][0x140], 0x3;                           // 4101400500411c63
ISCADD32I R3, R2, 0x3ff00000, 0x14;                              // 40ffc0000020de82
ISET.LT.U32.AND RZ.CC, R2, c[0x0][0x150], PT;                    // 108f4005402fdc03
ISET.BF.EQ.AND R11, R5, R0, PT;                                  // 110e00000052dca3
ISET.LE.AND R0, R0, -0x1, PT;                                    // 118efffffc001c23
ISET.EQ.X.AND RZ.CC, RZ, c[0x0][0x16c], PT;                      // 110f4005b3ffdc63
ISET.GT.AND RZ.CC, R5, R2, PT;                                   // 120f0000085fdc23
ISET.NE.AND RZ.CC, RZ, c[0x0][0x19c], P1;                        // 1283400673ffdc23
ISETP.EQ.X.AND P0, PT, R2, R19, !P0;                             // 191000004c21dc63
ISETP.GE.U32.OR P0, PT, R0, c[0x0][0x150], !P0;                  // 1b3040054001dc03
ISETP.GT.AND P2, PT, R4, 0x400, !P0;                             // 1a10c0100045dc23
ISETP.LT.AND P0, PT, R6, c[0x0][0x140], !P0;                     // 189040050061dc23
ISETP.LE.AND P0, PT, R0, R3, !P1;                                // 199200000c01dc23
ISETP.NE.AND P0, PT, R0, RZ, !P0;                                // 1a900000fc01dc23

//--- sm_35.s
// Each text is what nvdisasm 11.8 prints for the word.
@P1 IADD.PO.SAT.X.S R120.CC, R60, -0x1e244;                      // c8bc430ede44f1e1
@!P5 IADD.X.S R239.CC, -R177, R57;                               // e09440001cf6c7be
@P5 IADD.PO R112.CC, R108, c[0x13][0x3070];                      // 609c02660e15b1c2
@P3 IADD32I.SAT.X.S R184.CC, -R100, -0x66df9ad8;                 // 4bcc9032944d92e1
@P6 IADD32I.PO.X.S R120, R172, 0x5fe66ec4;                       // 4d2ff337625ab1e1
@P5 ICMP.T.U32.S R232, R12, -0x3fe40, R52;                       // ba70d200e05433a1
@P2 ICMP.GT.U32 R60, R236, c[0x16][0x7b50], R84;                 // 5a4152cf6a0bb0f2
@!P3 ICMP.LT R89, R19, R80, R93;                                 // da197400282c4d66
@!P5 ICMP.GE.U32.S R222, R227, R111, c[0x1c][0x5108];            // 9a61bf8a21778f7a
@!PT ICMP.F.S R22, R185, c[0xf][-0xc3c], R206;                   // 5a0b39fe78fee45a
@!P4 ICMP.EQ R120, R176, c[0x6][0x4e80], R212;                   // 5a2b50c9d032c1e2
@P3 ICMP.LE.U32 R128, R88, c[0x8][-0x6990], R96;                 // 5a318112ce0d6202
@P5 ICMP.NE.U32 R79, R2, c[0x1a][-0x6254], R248;                 // 5a53e353b594093e
IMAD.U32.S32.HI.SAT.X.S R48.CC, -R116, -0x208d4, R72;            // abb522fb965dd0c1
@P4 IMAD.U32.U32.HI.PO.SAT.X R108.CC, R116, c[0x10][-0x7a70], R192; // 52f70210b211d1b2
@P5 IMAD.S R20.CC, R216, R232, -R212;                            // d14f500074576052
@P4 IMAD.S32.U32.HI.X.S R73, R52, R157, -c[0xe][0x56e0];         // 925a75cadc50d126
IMAD32I.S32.U32.HI.S R208.CC, -R160, -0x589e9e60, R208;          // 8bd3b0b0d05e8340
@P0 IMAD32I.S32.U32.HI R129.CC, R143, 0x7afad531, -R129;         // 87bd7d6a98823e04
@!P0 IMAD32I.U32.S32.HI.PO R196, R67, 0x5f7c5c00, R196;          // 9d2fbe2e00210f10
@!P6 IMADSP.U16H0.S16H0.S32.S R76.CC, R184, -0x2a4f4, R248;      // af27e2ad867ae131
@!P3 IMADSP.U16H1.U24.U32 R88, R168, c[0x6][0x7ff0], R172;       // 5432b0cffe2ea162
@P5 IMADSP.S16H1.U24.S24.S R134, R179, R208, R80;                // d47940006856ce1a
@P1 IMADSP.SD.S R204, R112, c[0x11][0xf0], R252;                 // 54c3f2201e45c332
@P5 IMADSP.SD R236.CC, R18, R19, R184;                           // d4c6e00009944bb2
@!P6 IMADSP.S16H0.S24.S16H0 R206, R38, R153, c[0xd][-0x466c];    // 95aa65b732b89b3a
@P1 IMADSP.SD.S R48, R80, R248, c[0x8][-0x7590];                 // 94c3e1114e4540c2
@!P0 IMADSP.SD R134, R145, 0x52f1f, R179;                        // a4c2ce978fa24619
@!PT IMNMX.U32.XHI.S R120.CC, R68, -0x4905c, !P0;                // c904e1b7d27d11e1
@P0 IMNMX.U32.XLO R60, R100, c[0x4][0x6f70], !P0;                // 6100608dee0190f2
@!P6 IMNMX.XMED.S R208.CC, R188, R240, P0;                       // e10c8000787af342
@!PT IMUL.U32.S32.HI.S R234.CC, R201, -0x70968;                  // c9c4147b4c7f27a9
@!P3 IMUL.U32.S32.HI R96, R2, c[0x1d][-0x5dc4];                  // 61c017b447ac0982
@P6 IMUL.U32.S32.S R0.CC, R166, R70;                             // e1c41000235a9802
@!P4 IMUL32I.S32.U32.HI R36.CC, R179, -0x4dae1eac;               // 2bd928f0aa32cc92
@P0 ISAD.U32 R103.CC, R158, -0x20b1b, R115;                      // bf45cefa7282799d
@P2 ISAD.S R252.CC, R74, c[0x18][-0xf5c], R139;                  // 5f4e2f1e14c92bf2
@!P0 ISAD.S R232.CC, R58, R109, R248;                            // df4fe00036e0eba2
@P4 ISAD.U32 R51.CC, R20, R247, c[0xa][0x4770];                  // 9f47dd48ee1050ce
ISCADD.PO R235.CC, R207, -0x49391, 0xb;                          // c8dc2db6379f3fad
@P6 ISCADD R250.CC, -R183, c[0x2][0x6d64], 0xd;                  // 60d4344dac9adfea
@!PT ISCADD R153, R175, 0x6c67.NEG, 0x6;                         // c0c8183633bebe65
@!P6 ISCADD R118.CC, R103, -R160, 0x7;                           // e0cc1c0050399dda
@P5 ISCADD32I R171.CC, R134, -0x704d7aa4, 0x9;                   // a9c7d942ae161aac
@P5 ISET.BF.LE.U32.X.OR R161.CC, R153, -0x6b0e4, !PT;            // bab5fca78e166685
@P5 ISET.BF.EQ.U32.AND R4, R136, c[0x1c][0x48e0], !P2;           // 5aa0ab891c162012
@!P6 ISET.BF.F.XOR R90, R168, R100, !P0;                         // da8aa000323aa16a
@!P5 ISET.BF.GT.OR R208, R56, c[0x1d][-0x34d0], P0;              // 5ac983b96634e342
@P1 ISET.BF.T.XOR.S R116.CC, R172, c[0x12][0x1d60], P0;          // 5afe8243ac46b1d2
@!P4 ISET.BF.NE.XOR R216.CC, R48, c[0x1c][0x6f78], P0;           // 5ade838def30c362
@P0 ISET.BF.GE.X.OR R230, R243, c[0x1a][0x4560], P4;             // 5ae9d348ac03cf9a
@!P1 ISET.LT.U32.AND.S R24, R136, c[0x13][-0x420], !P4;          // 5a90327f7c662062
@!PT ISETP.LE.U32.X.OR.S P0, P5, R50, -0x26ed0, !PT;             // bb317ec8987cc815
@!P3 ISETP.LT.U32.XOR.S P3, P6, R238, c[0x15][-0x6200], !P3;     // 5b122eb3c06fb87a
@P3 ISETP.EQ.U32.AND P0, P0, R140, R24, P0;                      // db2000000c0e3002
@P4 ISETP.NE.AND.S P6, P4, R112, c[0xf][0x67c0], P0;             // 5b5801ecf851c0d2
@!P1 ISETP.GT.U32.XOR P6, P0, R116, c[0x15][0x4fe0], !P0;        // 5b4222a9fc25d0c2
@P1 ISETP.F.U32.X.AND PT, PT, R44, c[0x19][-0x6220], !P3;        // 5b006f33bc04b0fe
ISETP.GE.X.AND P2, P4, R86, c[0xe][-0x1018], P4;                 // 5b6851ddfd1d5852
@!P3 ISETP.T.U32.X.XOR.S P5, P0, R68, c[0x15][0xfd0], P0;        // 5b7242a1fa6d10a2
@P4 ISUB.SAT.X R36.CC, -0x1fffb, R172;                           // c8b443000292b091
@P5 ISUB.X.S R109, R42, -0x72170;                                // c888406f4854a9b5
@P1 ISUB.SAT.S R124, c[0x11][-0x54a8], R40;                      // 60b002356b44a1f2
@P5 ISUB R128.CC, R0, c[0x1][-0x2d70];                           // 608c003a52140202
@P0 ISUB.SAT.S R186, R59, R114;                                  // e0a800003940eeea
