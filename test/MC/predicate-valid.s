// RUN: split-file %s %t
// RUN: %{both-ways} sm_20 %t/sm_20.s
// RUN: %{both-ways} sm_30 %t/sm_30.s
// RUN: %{both-ways} sm_35 %t/sm_35.s

//--- sm_20.s
// The words are from listings that NVIDIA's disassembler printed.
P2R RZ, PR, RZ, 0x2;                                             // 3000c0000bffdc04
PSET.AND.AND R11, P0, P0, PT;                                    // 080e00000002dc04
PSETP.OR.XOR P3, PT, !P3, !P4, P5;                               // 0c4a000070b7dc04
PSETP.AND.AND P1, PT, !P1, P2, PT;                               // 0c0e00000893dc04
R2P PR, R23, 0xf000;                                             // 3400c3c001701c04

//--- sm_30.s
// The words are from NVIDIA's listings and from its sm_30 libraries.
CSETP.NE.AND P0, PT, CC, PT;                                     // 040e00000051dc04
CSETP.GE.AND P0, PT, CC, PT;                                     // 040e00000061dc04
CSETP.SFT.AND P0, PT, CC, PT;                                    // 040e00000151dc04

//--- sm_35.s
// Each text is what nvdisasm 11.8 prints for the word.
@P5 CSET.BF.GT.AND.S R176.CC, CC, !P4;                           // 84c4b000005412c2
@P3 CSET.GTU.XOR R156.CC, CC, P0;                                // 84c60000000c3272
@!P3 CSET.BF.GEU.OR R34, CC, !P3;                                // 84c1ac00002c388a
CSET.FCSM_TR.OR R104.CC, CC, !P4;                                // 84c53000001c71a2
CSET.BF.LS.OR R27.CC, CC, P5;                                    // 84c59400001c4c6e
@P0 CSET.BF.F.AND.S R193, CC, P1;                                // 84c0840000400306
@P0 CSET.LT.XOR.S R7.CC, CC, !P1;                                // 84c624000040041e
@!P4 CSET.BF.FCSM_TA.AND R178.CC, CC, P2;                        // 84c4880000306eca
@P6 CSET.BF.LTU.XOR R253.CC, CC, !P0;                            // 84c6a000001827f6
@P5 CSET.BF.LE.OR R246.CC, CC, !P3;                              // 84c5ac0000140fda
@P6 CSET.BF.GE.OR R206, CC, !PT;                                 // 84c1bc0000181b3a
@!P2 CSET.BF.NAN.OR.S R44.CC, CC, P0;                            // 84c58000006820b2
@!P3 CSET.SFT.AND.S R55.CC, CC, !P4;                             // 84c43000006c54de
@P1 CSET.BF.SFF.XOR R126, CC, PT;                                // 84c29c00000449fa
CSET.BF.FCSM_MX.AND R1, CC, !P0;                                 // 84c0a000001c7406
@P0 CSET.HI.OR.S R96, CC, !P0;                                   // 84c1200000405182
@P2 CSET.CSM_TA.XOR R196.CC, CC, P0;                             // 84c6000000086312
@P2 CSET.BF.OFT.OR R250.CC, CC, PT;                              // 84c59c0000085fea
CSET.OFF.OR R176, CC, !P4;                                       // 84c13000001c42c2
@!P0 CSET.HS.XOR R7, CC, P1;                                     // 84c204000020581e
@!P1 CSET.BF.EQ.OR.S R116, CC, !PT;                              // 84c1bc00006409d2
@P1 CSET.BF.EQU.OR R103.CC, CC, !PT;                             // 84c5bc000004299e
@P4 CSET.LO.XOR R51.CC, CC, P0;                                  // 84c60000001044ce
@!P6 CSET.BF.NEU.XOR R185.CC, CC, !P5;                           // 84c6b400003836e6
@P2 CSET.BF.NE.XOR.S R214.CC, CC, !P2;                           // 84c6a8000048175a
@P6 CSET.NUM.OR R163.CC, CC, P1;                                 // 84c5040000181e8e
@!P6 CSET.LEU.OR.S R167.CC, CC, !P1;                             // 84c5240000782e9e
@P1 CSET.RGT.AND R234, CC, P2;                                   // 84c0080000047faa
@P6 CSET.BF.T.AND R136, CC, P5;                                  // 84c0940000183e22
@P6 CSET.RLE.XOR.S R83.CC, CC, !P2;                              // 84c628000058794e
@P3 CSET.BF.CSM_MX.XOR R11.CC, CC, !P5;                          // 84c6b400000c682e
@!P2 CSET.BF.CSM_TR.AND.S R58.CC, CC, !P2;                       // 84c4a800006864ea
@!P4 CSETP.NE.OR.S P4, P4, CC, !PT;                              // 85013c0000701492
@!P6 CSETP.GTU.AND.S PT, P4, CC, !P0;                            // 85002000007830f2
@P0 CSETP.CSM_TA.XOR P0, P0, CC, P0;                             // 8502000000006002
@!P3 CSETP.FCSM_TA.AND P0, P4, CC, !P4;                          // 85003000002c6c12
@!P0 CSETP.OFT.OR.S PT, PT, CC, P1;                              // 8501040000605cfe
@!P3 CSETP.NAN.OR P1, P4, CC, P4;                                // 85011000002c2032
@!P4 CSETP.NEU.OR.S P1, P0, CC, P2;                              // 8501080000703422
CSETP.GE.AND.S P3, P4, CC, P2;                                   // 85000800005c1872
@P2 CSETP.OFF.OR PT, P4, CC, P0;                                 // 85010000000840f2
@!P4 CSETP.FCSM_TR.XOR P6, P4, CC, !P4;                          // 85023000003070d2
@P3 CSETP.GEU.OR P3, P1, CC, !P5;                                // 85013400000c3866
CSETP.EQ.OR P0, P1, CC, P2;                                      // 85010800001c0806
@P1 CSETP.LE.XOR.S PT, P1, CC, !P1;                              // 8502240000440ce6
@!P3 CSETP.EQU.OR.S P4, P5, CC, !P6;                             // 85013800006c2896
@!P6 CSETP.HI.AND.S P2, P0, CC, !P4;                             // 8500300000785042
@!P4 CSETP.GT.XOR P0, P4, CC, P4;                                // 8502100000301012
@P4 CSETP.HS.XOR P0, P6, CC, P4;                                 // 850210000010581a
@P2 CSETP.NUM.OR.S P3, P5, CC, P2;                               // 8501080000481c76
@P5 CSETP.CSM_MX.AND P5, P1, CC, !P5;                            // 85003400001468a6
@!P0 CSETP.T.AND P2, P3, CC, !P1;                                // 8500240000203c4e
@!P5 CSETP.LEU.AND P4, P6, CC, P3;                               // 85000c0000342c9a
@P5 CSETP.F.AND.S P2, P4, CC, P4;                                // 8500100000540052
@!PT CSETP.LTU.AND.S P6, P4, CC, !P4;                            // 85003000007c24d2
CSETP.RGT.XOR P4, PT, CC, P0;                                    // 85020000001c7c9e
@!P5 CSETP.LT.OR.S P3, P6, CC, P4;                               // 850110000074047a
@!P2 CSETP.SFT.AND.S P6, PT, CC, !P1;                            // 85002400006854de
@P3 CSETP.FCSM_MX.AND.S P0, P1, CC, !P6;                         // 85003800004c7406
@!P2 CSETP.CSM_TR.OR.S P2, P1, CC, !P4;                          // 8501300000686446
@P5 CSETP.LS.XOR.S PT, P5, CC, !P6;                              // 8502380000544cf6
CSETP.LO.OR P4, P5, CC, P2;                                      // 85010800001c4496
@P1 CSETP.SFF.XOR P2, P1, CC, P0;                                // 8502000000044846
@!P2 CSETP.RLE.XOR P0, P4, CC, P1;                               // 8502040000287812
@!P4 P2R.H1 R118, PR, R22, -0x10056;                             // ce40077fd53059d9
P2R.H1.S R85, PR, R197, c[0xa][0x6714];                          // 6640054ce2df1556
P2R R20, PR, R22, R142;                                          // e6400000471c5852
@P4 PSET.BF.AND.XOR R196.CC, !P5, !P5, !P4;                      // 8446b00d00134312
@!P4 PSET.BF.XOR.OR R238, P1, P6, P2;                            // 84418806103043ba
@!P2 PSETP.XOR.AND P4, P0, !P5, !P3, !P0;                        // 8480200b102b4082
PSETP.AND.OR P1, P0, !P2, PT, !P4;                               // 84813007001e8022
@!P1 R2P.H1 PR, R161, c[0x7][-0x66ec];                           // 668004f322a68402
@P1 R2P.S PR, R124, 0x378f;                                      // c680001bc7c5f001
@!P0 R2P.H1.S PR, R131, R76;                                     // e680040026620c02
