// RUN: split-file %s %t
// RUN: %{both-ways} sm_20 %t/sm_20.s
// RUN: %{both-ways} sm_30 %t/sm_30.s
// RUN: %{both-ways} sm_35 %t/sm_35.s

//--- sm_20.s
// The words are from listings that NVIDIA's disassembler printed.
LD.E.U16 R5, [R2];                                               // 8400000000215c45
LD.128 R4, [RZ];                                                 // 8000000003f11cc5
LD.64 R2, [0x10];                                                // 8000000043f09ca5
LD.CV R5, [R2+0x4];                                              // 8000000010215f85
LD.E.S8 R15, [R4+0x1];                                           // 840000000443dc25
LD.E.U8 R6, [R10+0x3];                                           // 840000000ca19c05
LDC.U16 R0, c[0x0][0x24];                                        // 1400000093f01c46
LDC.128 R8, c[0x2][R2+0x10];                                     // 1400080040221cc6
LDC.64 R2, c[0x2][R7+0x30];                                      // 14000800c0709ca6
LDC.S8 R4, c[0x0][0x38];                                         // 14000000e3f11c26
LDL.LU.64 R6, [R1+0x8];                                          // c000000020119ea5
LDL.128 R20, [R3];                                               // c000000000351cc5
LDS.128 R4, [R16+0x30];                                          // c1000000c1011cc5
@P0 LDS.64 R2, [RZ];                                             // c100000003f080a5
LDS.U8 R17, [R16+-0x680];                                        // c103ffe601045c05
LDU.64 R2, [R0];                                                 // 8800000000009ca5
LDU.E R11, [R2+0x10];                                            // 8c0000004022dc85
LD_LDU.E.E.32.32 R7, R8, [R4+0x2a4], [R2+0x8];                   // bf05480708421c45
ST.E.U16 [R2], R5;                                               // 9400000000215c45
ST.128 [R0], R4;                                                 // 9000000000011cc5
ST.64 [R0+0x100], R2;                                            // 9000000400009ca5
@!P0 ST.E.S16 [R2+0x4], R5;                                      // 9400000010216065
ST.E.S8 [R2], RZ;                                                // 94000000002fdc25
ST.E.U8 [R4+0x1], RZ;                                            // 94000000044fdc05
ST.WT [R8+-0x40], RZ;                                            // 93ffffff008fdf85
STL.128 [R1+0x10], R16;                                          // c800000040141cc5
STL.64 [R1+0x8], R4;                                             // c800000020111ca5
STS.64 [R0+0x100], R2;                                           // c900000400009ca5
STS.S8 [R2+0x804], R3;                                           // c90000201020dc25
STS.U8 [R17+0x1], RZ;                                            // c9000000051fdc05

//--- sm_30.s
// The words are from NVIDIA's listings and from its sm_30 libraries.
CCTL.E.IV [R2];                                                  // 9c00000000201ca5
CCTL.IVALL [RZ];                                                 // 9800000003f01cc5
LD.E.CG.64.S R4, [R2];                                           // 8400000000211db5
LD.E.CG.128 R8, [R12];                                           // 8400000000c21dc5
LD.E.CG.U8 R14, [R8+0x20];                                       // 8400000080839d05
LDC.U8 R0, c[0x0][0x15a];                                        // 140000056bf01c06
LDL.U16 R3, [R14];                                               // c000000000e0dc45
@P1 LDS.U.128 R16, [R33];                                        // c1000000021404e5
@!P0 LDS.64 R4, [R0+0x8];                                        // c1000000200120a5
LDS.U16 R3, [R0];                                                // c10000000000dc45
ST.E.CG.U8.S [R2], R6;                                           // 9400000000219d15
ST.E.CG.128 [R10], R4;                                           // 9400000000a11dc5
ST.E.CG.64 [R22], R24;                                           // 9400000001661da5
STL.U16 [R14], R9;                                               // c800000000e25c45
STS.U16 [R0], R4;                                                // c900000000011c45
STS.128 [R0], R4;                                                // c900000000011cc5

//--- sm_35.s
// Each text is what nvdisasm 11.8 prints for the word.
@!P3 CCTL.E.C.PF1.5 [R228+-0x7a45a08];                           // 7bfc2dd2fc2f908a
@!PT CCTL.U.IV.S [R231+-0x1d25e618];                             // 7b716d0cf47f9c56
@P4 CCTL.E.CRS.WBALL [R248+0x8878e84];                           // 7b8443c74213e122
@P2 CCTL.I.IVALL.S [R21+-0x47b1f3bc];                            // 7b5c2706224854da
@!P4 CCTL.C.WB.S [R88+0x4be73754];                               // 7b25f39baa716092
@P0 CCTL.U.QRY1.S [R44+0x11846e64];                              // 7b08c2373240b042
@!P1 CCTL.C.PF2.S [R159+-0x6ab91b44];                            // 7b4aa3725e667c8e
@!P4 CCTL.E.CRS.RSLB.S [R62+0xc6b7ba0];                          // 7b8635bdd070f926
@P0 CCTL.U.RS [R67+-0x3ce3a1f0];                                 // 7b618e2f08010c5e
@P5 CCTLL.CRS.PF1.5.S [R101+-0x2f426c];                          // 7c00685eca55944a
CCTLL.WB [R220+0x4f9b8];                                         // 7c00027cdc1f7012
@P0 CCTLL.CRS.RS.S [R37+0x7151d4];                               // 7c0038a8ea40945e
@!P0 CCTLL.RSLB [R145+0x2bda48];                                 // 7c0015ed24224426
@P3 CCTLL.WBALL.S [R52+0x41947c];                                // 7c0020ca3e4cd022
@P0 CCTLL.IV.S [R184+-0x1f4e7c];                                 // 7c007058c242e016
@!P5 CCTLL.IVALL.S [R13+-0x76dd64];                              // 7c0044914e74341a
@P6 CCTLL.QRY1.S [R212+0x34b24];                                 // 7c0001a5925b5002
@P0 CCTLL.CRS.PF2.S [R236+-0x5efe68];                            // 7c005080cc43b04e
@P1 CCTLS.RSLB;                                                  // 7c40000000040002
@!P3 LD.E.CG.U.128.S R116, [R36+0x77516c52];                     // cfbba8b6296c91d0
@P4 LD.CV.U16.S R212, [R0+-0x53d9ac68];                          // da561329cc500350
@P5 LD.CS.64.S R188, [R84+0x3287d7d0];                           // d51943ebe85552f0
@P2 LD.CS.U8.S R210, [R49+0x1057c0ae];                           // d0082be05748c748
@P4 LD.E.CV.S16.S R241, [R106+-0x31d66376];                      // dbe714ce4551abc4
LD.E.CG.S8 R174, [R120+-0x54de1a51];                             // c9d590f2d79de2b8
@!P0 LDC.U16.IS.S R100, c[0x5][R168+-0x361c];                    // 7c9102e4f262a192
@!P5 LDC.S16.IL.S R98, c[0x12][R180+0x2e94];                     // 7c9889174a76d18a
@!P5 LDC.U8.ISL R212, c[0x2][R16+0x3680];                        // 7c81811b40344352
@P3 LDC.S8.IS R22, c[0xb][R87+-0x3a02];                          // 7c8905e2ff0d5c5a
@!P0 LDC.64.S R190, c[0x1c][R203+-0x7f1f];                       // 7ca80e4070e32efa
@P4 LDC.128.ISL R208, c[0x1b][R35+-0xdea];                       // 7cb18df90b108f42
@!PT LDL.CV.U16.S R125, [R101+-0x5cb1e];                         // 7a11fd1a717d95f6
@!P0 LDL.LU.U8.S R108, [R52+-0x79bc60];                          // 7a014321d060d1b2
@P3 LDL.CG.64.S R24, [R140+0x4445a0];                            // 7a28a222d04e3062
@!P6 LDL.LU.128 R0, [R220+-0x38c828];                            // 7a31639bec3b7002
@P2 LDL.LU.S16 R232, [R212+-0x5ce6dc];                           // 7a19518c920b53a2
@!P5 LDL.CG.S8 R240, [R20+0x3dad4];                              // 7a0881ed6a3453c2
@!P1 LDS.U.128.S R196, [R188+-0x193334];                         // 7a7873666666f312
LDS.U16 R57, [R146+0x6c7142];                                    // 7a503638a11e48e6
@!P1 LDS.S16 R192, [R48+-0x3bb41c];                              // 7a586225f224c302
@!PT LDS.S8 R160, [R93+0x7c00c7];                                // 7a483e0063bd7682
@!P4 LDS.U8 R120, [R160+0x711c8];                                // 7a400388e43281e2
@P2 LDS.64.S R20, [R32+-0x3ddabc];                               // 7a686112a2488052
@P3 ST.E.CG.128 [R200+-0x651b5a48], R136;                        // eecd7252dc0f2220
@P1 ST.CS.64.S [R84+0x9efa4cb], R204;                            // f504f7d265c55330
@!P0 ST.E.WT.S8 [R202+-0x65bb1dba], R22;                         // f9cd227123232858
@P1 ST.E.CS.S16 [R126+-0xb4b46e6], R0;                           // f3fa5a5c8d05f800
@P2 ST.CG.U8 [R228+0xc4448e0], R92;                              // e8062224700b9170
@!P2 ST.E.CG.U16 [R112+0x7b8536d0], R116;                        // eabdc29b6829c1d0
@!P0 STL.CG.128 [R110+0x7cb2d8], R232;                           // 7ab0be596c21bba2
@P1 STL.CS.U16 [R88+-0x792348], R108;                            // 7a91436e5c0561b2
@P2 STL.WT.64.S [R239+-0xc78d0], R208;                           // 7aa9f9c3984bbf42
@P3 STL.CS.S8.S [R180+-0x32449c], R137;                          // 7a8966ddb24ed226
@!P1 STL.WT.U8 [R40+0x6889b9], R106;                             // 7a81b444dca4a1aa
@P0 STL.S16.S [R12+0x615b04], R128;                              // 7a9830ad82403202
@!P0 STS.128 [R100+-0x7c3a00], R208;                             // 7af041e300219342
@P5 STS.S8.S [R250+0x53442], R15;                                // 7ac8029a2157e83e
@P3 STS.U8 [R196+-0x1f9250], R180;                               // 7ac07036d80f12d2
STS.64 [R78+0x3791b5], R246;                                     // 7ae81bc8da9d3bda
@P0 STS.S16.S [R124+0x588b38], R247;                             // 7ad82c459c41f3de
STS.U16 [R242+-0x3d6877], R3;                                    // 7ad0614bc49fc80e
