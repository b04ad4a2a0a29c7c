// RUN: split-file %s %t
// RUN: %{both-ways} sm_20 %t/sm_20.s
// RUN: %{both-ways} sm_30 %t/sm_30.s
// RUN: %{both-ways} sm_35 %t/sm_35.s

//--- sm_20.s
// The words are from listings that NVIDIA's disassembler printed.
FADD R17, -R2, -1;                                               // 5000efe000245e00
FADD R2, |R0|, |R0|;                                             // 5000000000009cc0
FADD R13, -R3, c[0x2][0x34];                                     // 50004800d0335e00
FADD32I R13, R13, 0.0099999997764825820923;                      // 28f08f5c28d35c02
FCMP.LT R13, RZ, R4, R4;                                         // 3888000013f35c00
FFMA.FTZ R2, -R5, R7, R2;                                        // 300400001c509e40
FFMA R23, R5, 50, -R7;                                           // 300ed0920055dd00
FFMA R0, -R4, R3, c[0x10][0xc];                                  // 3006800034401e00
FFMA R5, -R8, c[0x10][0x0], R0;                                  // 3000400004815e00
@P1 FFMA R2, R12, -100, R2;                                      // 3004f0b200c08400
FFMA.RM R9, -R7, R8, R7;                                         // 308e000020725e00
FFMA.RP R10, -R9, R10, R9;                                       // 3112000028929e00
FFMA.RZ R5, R5, R6, R3;                                          // 3186000018515c00
FMNMX R4, R10, R4, !PT;                                          // 081e000010a11c00
FMNMX R24, R24, 1, PT;                                           // 080ecfe001861c00
FMUL R5, -R9, c[0x0][0x48];                                      // 5a00400120915c00
FMUL R5, R3, -0.5;                                               // 5800efc000315c00
@!P0 FMUL.FTZ R4, R3, R2;                                        // 5800000008312040
FMUL32I R23, R4, 1.428606765330187045e-06;                       // 30d6fefa3845dc02
FSET.NEU.AND R3, R3, R9, PT;                                     // 168e00002430dc00
FSETP.LE.FTZ.AND P1, PT, |R4|, +INF , PT;                        // 298edfe00043dc80
FSETP.EQ.AND P1, PT, R24, -INF , PT;                             // 210effe00183dc00
FSETP.GE.AND P0, PT, R5, R2, PT;                                 // 230e00000851dc00
FSETP.GT.AND P0, PT, R5, c[0x10][0x0], PT;                       // 220e40000451dc00
FSETP.GEU.AND P1, PT, R5, R4, PT;                                // 270e00001053dc00
FSETP.GTU.AND P0, PT, |R24|, +INF , PT;                          // 260edfe00181dc80
FSETP.LEU.AND P0, PT, R21, R4, PT;                               // 258e00001151dc00
FSETP.LT.AND P0, PT, R4, 10000, PT;                              // 208ed1871041dc00
FSETP.LTU.AND P0, PT, |R0|, 88, PT;                              // 248ed0ac0001dc80
FSETP.NEU.AND P2, PT, R5, +INF , PT;                             // 268edfe00055dc00
MUFU.EX2 R0, R0;                                                 // c800000008001c00
MUFU.LG2 R3, R3;                                                 // c80000000c30dc00
MUFU.RCP R0, R0;                                                 // c800000010001c00
MUFU.RCP64H R9, R7;                                              // c800000018725c00
MUFU.RSQ R4, R2;                                                 // c800000014211c00
RRO.EX2 R3, R4;                                                  // 600000001000dc20

//--- sm_30.s
// The words are from NVIDIA's listings and from its sm_30 libraries.
FADD.FTZ R0, -R0, -RZ;                                           // 50000000fc001f20
FADD.FTZ R4, R4, 1;                                              // 5000cfe000411c20
FADD.FTZ R9, |R6|, -RZ;                                          // 50000000fc625da0
FADD32I R40, R0, -0.12400979548692703247;                        // 2af7f7e3640a1c02
FCMP.NEU.S R3, R5, -QNAN , R3;                                   // 3e86fffc0050dc10
FCMP.GE R5, R0, RZ, R0;                                          // 3b000000fc015c00
FCMP.LEU R3, RZ, c[0x2][0x0], R4;                                // 3d88480003f0dc00
FCMP.LTU R4, RZ, +INF , R5;                                      // 3c8adfe003f11c00
FCMP.EQ R2, R4, R3, R2;                                          // 390400000c409c00
FCMP.GEU.S R13, R3, RZ, R3;                                      // 3f060000fc335c10
@!P0 FMNMX R0, R0, -c[0x0][0x144], !PT;                          // 081e400510002100
FMUL.D2 R9, R3, c[0x0][0x1d8];                                   // 5802400760325c00
FMUL32I R4, R0, -1.4426950216293334961;                          // 32fee2a8ec011c02
FSET.LTU.AND RZ.CC, |R15|, 16777216, PT;                         // 148fd2e000ffdc80
FSET.NEU.FTZ.AND R0, R5, R0, PT;                                 // 1e8e000000501c00
FSET.EQ.AND RZ.CC, RZ, c[0x0][0x140], PT;                        // 110f400503ffdc00
FSET.GT.AND R2, R2, R3, PT;                                      // 120e00000c209c00
FSET.GE.AND RZ.CC, R4, c[0x2][0x8], PT;                          // 130f4800204fdc00
FSET.LEU.AND RZ.CC, R31, R14, PT;                                // 158f000039ffdc00
FSET.GTU.AND RZ.CC, |R0|, c[0x2][0x4], PT;                       // 160f4800100fdc80
FSET.GEU.AND RZ.CC, R14, R15, PT;                                // 170f00003cefdc00
@!P1 FSETP.LT.AND P0, PT, |R5|, |R4|, PT;                        // 208e00001051e4c0
FSETP.NEU.OR P0, PT, |R0|, +INF , !P0;                           // 26b0dfe00001dc80
FSETP.EQ.AND P0, PT, -R6, c[0x0][0x160], PT;                     // 210e40058061de00
FSETP.GTU.OR P0, PT, |R8|, +INF , P0;                            // 2620dfe00081dc80
FSETP.LE.OR P0, PT, R11, RZ, P0;                                 // 21a00000fcb1dc00
FSETP.GT.AND P0, PT, |R2|, |R0|, PT;                             // 220e00000021dcc0
FSETP.LEU.AND P0, PT, |R3|, |R2|, PT;                            // 258e00000831dcc0
FSETP.GEU.AND P0, PT, |R4|, |R5|, PT;                            // 270e00001441dcc0
MUFU.RCP R4, |R2|;                                               // c800000010211c80
MUFU.RSQ R0, -R0;                                                // c800000014001e00
MUFU.COS R28, R0;                                                // c800000000071c00
MUFU.SIN R32, R0;                                                // c800000004081c00
MUFU.RSQ64H R7, R0;                                              // c80000001c01dc00
RRO.SINCOS R0, R0;                                               // 6000000000001c00

//--- sm_35.s
// Each text is what nvdisasm 11.8 prints for the word.
@!P3 FADD.FTZ.RM.SAT R7.CC, -|R87|, -|R96|;                      // e2ff8400302d5c1e
@!PT FADD.RP.SAT R175.CC, -|R93|, 10456.NEG.ABS;                 // c2ff0a311b3d76bd
@!P3 FADD.RZ.S R23, -|R160|, -|c[0xf][-0x2710]|;                 // 62db0dfb1e6e805e
@!P3 FADD32I.FTZ R28.CC, -|R252|, 7503384.NEG.ABS;               // 5fa5727e182ff070
FADD32I.S R146.CC, |R22|, -33440222;                             // 42e5ff9077dc5a48
@P4 FCCO.DP0Z P5, P4, R200, -7.96875, R28;                       // bc807207f81321b1
@P3 FCCO.DP1Z.S PT, P5, R65, c[0x1c][-0x4954], R227;             // 5c838f96d5cd07f6
@P3 FCCO.SP P2, R68, -1.5, R200;                                 // bc8321fe000d1041
@!P0 FCCO.DP1XY.S P4, P4, R24, R32, R88;                         // dc81600010606292
@P6 FCCO.SP.S P3, P5, R108, R237, c[0x1c][-0x71e4];              // 9c83b791c3d9b076
@!P3 FCHK.DIVIDE.S P4, -|R60|, -2.5.NEG;                         // cc4b0201006cf081
@!P3 FCHK.DIVIDE P3, |R220|, -|c[0x2][-0x4b20]|;                 // 645300569c2f7062
@P2 FCHK.DIVIDE.S P0, |R120|, -1.5.ABS;                          // cc5201fe0049e001
FCHK.DIVIDE.S P6, R128, -R28;                                    // e44100000e5e00c2
@!P5 FCMP.NUM.FTZ R144, R76, -1.5, R96;                          // bd3d81fe00353241
@P2 FCMP.GE.FTZ.S R148, R240, c[0x16][-0x22c0], R92;             // 5d3572dba84bc252
@!P5 FCMP.GEU.S R214, R43, R233, R239;                           // dd73bc0074f4af5a
@P2 FCMP.EQ.FTZ R237, R62, R197, c[0x3][0x2180];                 // 9d1714643008fbb6
@P0 FCMP.F.S R177, R148, c[0xd][0x52b8], R26;                    // 5d0069aa574252c6
@!P6 FCMP.LT R248, R244, c[0x14][-0x5330], R76;                  // 5d0932959a3bd3e2
@P4 FCMP.NAN.S R126, R158, c[0x1c][-0x6054], R97;                // 5d418793f5d279fa
@P0 FCMP.GTU.FTZ.S R220, R200, c[0x10][0x5e0], R248;             // 5d67e200bc432372
@!P1 FCMP.NE.FTZ.S R145, R229, c[0x1b][0x25dc], R12;             // 5d2c3364bbe79646
@P2 FCMP.LEU.FTZ R147, R164, c[0x2][-0x35f0], R55;               // 5d5cdc59420a924e
@!P1 FCMP.EQU.FTZ R200, R212, c[0x3][0x1200], R188;              // 5d56f06240275322
@!P3 FCMP.T R118, R62, c[0x5][0x3344], R24;                      // 5d7860a668acf9da
@!P6 FCMP.LE.FTZ R196, R139, c[0x5][0x950], R8;                  // 5d1c20a12a3a2f12
FCMP.NEU.FTZ.S R52, R124, c[0xb][0x12f0], R200;                  // 5d6f21625e5df0d2
@!PT FCMP.LTU R209, R187, c[0x3][0x4264], R179;                  // 5d4acc684cbeef46
@P5 FFMA.FMZ.RP.SAT.S R136.CC, -R68, -1.5, -R64;                 // 9ebd01fe00551221
@!P4 FFMA.FTZ.RZ.SAT R216, R68, c[0x1][0xbf0], R144;             // 4de240217e311362
@P2 FFMA.RM.SAT R149.CC, -R140, R38, -R66;                       // cc7d0800130a3256
@!P1 FFMA.RP R20, -R28, R244, c[0xa][0x2f70];                    // 8c8bd145ee247052
@P5 FFMA32I.FTZ.SAT.S R128.CC, -R76, 1.25, -R128;                // 7d9fd00000553200
@!P1 FFMA32I.FMZ R60, -R100, -671645.5, R60;                     // 6a6491fcec2590f0
@!P5 FMNMX.FTZ.S R8.CC, -|R180|, -2.5.NEG.ABS, !P0;              // cb1fa2010076d021
@P6 FMNMX.S R118, -R84, -|c[0x1c][-0x339c]|, P4;                 // 631913998cd951da
@P3 FMNMX.S R63, R251, -R89, !P1;                                // e30124002ccfecfe
@!P1 FMUL.FTZ.M2.RZ.SAT R69.CC, -R97, -1890.5;                   // cb6cee2762a58515
@!PT FMUL.FMZ.M4.RM.SAT R198.CC, R145, c[0xb][-0x5dfc];          // 6365557440be471a
@!P0 FMUL.FMZ.D8.RP.SAT R215.CC, -R17, R168;                     // e36d38005420475e
@!P5 FMUL.D4.RM.SAT R173.CC, R16, c[0xf][0x225c];                // 636425e44bb442b6
@!P0 FMUL.FTZ.M8 R92, -R200, c[0x17][0x18a0];                    // 6348c2e314232172
@!P6 FMUL.FTZ.D2.SAT R64, R184, c[0x1f][0x850];                  // 636093e10a3ae102
@!P2 FMUL32I.FTZ.SAT.S R87.CC, R150, -8479.14453125;             // 25e3023e4a6a595e
@!P3 FMUL32I.FMZ.SAT.S R108.CC, R64, 1.25;                       // 269fd000006d01b2
@!P2 FSET.BF.EQU.FTZ.OR.S R39.CC, -|R20|, -|c[0x1f][-0x2e98]|, !P2; // 47d5ebfa2d68509e
@!P2 FSET.BF.LEU.FTZ.AND.S R164.CC, R72, -0.75.NEG.ABS, !P0;     // 8ddca1fa00692291
@!P1 FSET.LT.XOR.S R166, R182, -|R97|, P5;                       // c10a940030e6da9a
@!P4 FSET.GTU.FTZ.AND R80, |R128|, -c[0x1b][-0x41c0], !P4;       // 47603377c8320142
@P5 FSET.BF.NE.OR R153.CC, |R247|, -|c[0x1c][0x170c]|, P0;       // 43ad8382e197de66
@P0 FSET.BF.LTU.XOR.S R152.CC, -|R236|, |c[0x1d][-0x5870]|, P4;  // 42ced3b4f243b262
@P1 FSET.BF.EQ.FTZ.XOR.S R78, -|R89|, -|c[0xa][0x257c]|, P3;     // 4792cd44afc5653a
@!P2 FSET.BF.GEU.AND.S R86.CC, |R196|, -c[0x19][0x698], P2;      // 43f40b20d36b115a
@!P6 FSET.NEU.FTZ.XOR R236, |R100|, |c[0xd][0x1d80]|, P4;        // 466a91a3b03993b2
@P2 FSET.LE.AND.S R232.CC, |R4|, c[0x10][-0x6860], P4;           // 421c1212f44813a2
@P6 FSET.F.AND.S R248, -|R192|, |c[0x10][-0x18f0]|, P4;          // 4200d21ce25b03e2
@!P0 FSET.BF.GE.OR R205.CC, |R164|, |c[0x15][-0x4f34]|, P4;      // 42b592b619a29336
@!P5 FSET.NAN.FTZ.AND R61, -|R74|, |c[0x14][0xf28]|, !P6;        // 4640fa81e53528f6
@P6 FSET.BF.T.AND.S R20.CC, |R192|, c[0x2][-0x52c0], !P0;        // 42fc2055a85b0052
@!PT FSET.NUM.FTZ.OR R28, |R8|, |c[0x19][-0x3d0]|, P4;           // 4639933f863c2072
@P4 FSET.GT.AND R156, R128, -|c[0x1c][0x4cfc]|, P0;              // 412083899f920272
@P1 FSETP.GTU.FTZ.AND P1, P1, -|R150|, -|c[0xa][0x3a48]|, !P6;   // 5de4f94749065b26
@!P0 FSETP.NEU.FTZ.OR P6, P0, -|R124|, 0.75.NEG.ABS, P0;         // b5edc1fa0021f3c1
@P3 FSETP.GE.XOR.S P2, P0, |R44|, |R76|, !P0;                    // ddb2a000264cb242
@!P5 FSETP.GEU.FTZ.AND.S P1, P4, R60, -c[0x10][0x4e10], !P0;     // 5df42209c274f132
FSETP.NE.FTZ.OR P5, P5, -R18, |c[0x17][-0x814]|, !PT;            // 5dadfefefd9c48b6
@P5 FSETP.NUM.XOR.S P6, P4, -|R180|, c[0x10][0x4250], !P4;       // 5dba72084a56d2d2
@!P0 FSETP.LEU.XOR P2, P2, |R231|, |c[0xb][-0x1e38]|, !P0;       // 5ddaa17c39239e4a
@P5 FSETP.LE.XOR P0, P4, |R216|, -|c[0x16][-0xb60]|, P4;         // 5d9a92de94176312
@P2 FSETP.F.FTZ.XOR.S P2, P6, -R166, -c[0x10][0x46bc], !P3;      // 5d866e08d7ca995a
@P0 FSETP.GT.FTZ.OR.S PT, P4, |R240|, c[0x8][0x784], !P6;        // 5da53900f0c3c2f2
@P1 FSETP.EQU.AND PT, P0, -|R116|, -|c[0x1b][-0xe60]|, P4;       // 5dd0d37e3405d3e2
@P6 FSETP.NAN.AND.S P1, P0, R252, |c[0x15][0x76f0]|, !P4;        // 5dc0b2aede5bf022
@!P0 FSETP.EQ.AND P4, P0, -|R68|, c[0x5][-0x2390], !P4;          // 5d9070bb8e211282
@!P3 FSETP.LTU.OR.S P6, P1, |R169|, -|c[0x3][0xbc]|, !P3;        // 5dc9ac6017eea7c6
@!P0 FSETP.T.OR.S P2, P0, -|R32|, -|c[0x6][0x3000]|, !P4;        // 5df9f0c600608342
@P0 FSETP.LT.AND.S P4, P4, |R87|, -|c[0x15][0x57bc]|, !P2;       // 5d88aaaaf7c15f92
@P6 FSWZ.1111.FTZ.RP.NDV R230.CC, R165, R190, ZPPPNPPN;          // 7fc49a635f1a979a
@P5 FSWZ.2222.RZ R110, R254, R22, NPPPPPNP;                      // 7fc02c208b17f9ba
@P1 FSWZ.3333.RM.S R39, R220, R32, PPZPPNNP;                     // 7fc0341c9047709e
@P2 FSWZ.0000.FTZ.NDV R192.CC, R216, R28, ZPZPPNNP;              // 7fc4827c8e0b6302
@!P3 FSWZ.1032.FTZ R240.CC, R0, R228, PNNPNPNP;                  // 7fc4c04af22c03c2
@!P5 FSWZ.2301 R64.CC, R180, R168, PPPNZPNP;                     // 7fc45016d436d102
@!P5 MUFU.COS.SAT R0, -|R40|;                                    // 842a00000034a002
@!P1 MUFU.RSQ64H.S R163, -|R76|;                                 // 840a000003e5328e
@!P0 MUFU.RCP64H.S R186, -R182;                                  // 840800000362daea
MUFU.SIN.SAT R175, |R170|;                                       // 84220000009eaabe
@P0 MUFU.RCP.SAT R140, |R128|;                                   // 8422000002020232
@P6 MUFU.LG2.SAT R15, -R231;                                     // 84280000019b9c3e
@P4 MUFU.RSQ.SAT R240, |R218|;                                   // 8422000002936bc2
@P5 MUFU.EX2.SAT R199, R140;                                     // 842000000116331e
@P3 RRO.SINCOS.S R36, -1.5.NEG.ABS;                              // cc9101fe004c0091
@P3 RRO.EX2 R190, -|c[0x16][0x6618]|;                            // 649106ccc30c02fa
@P6 RRO.SINCOS R172, |R43|;                                      // e4900000159802b2
