// RUN: split-file %s %t
// RUN: %{both-ways} sm_20 %t/sm_20.s
// RUN: %{both-ways} sm_30 %t/sm_30.s
// RUN: %{both-ways} sm_35 %t/sm_35.s

//--- sm_20.s
// The words are from listings that NVIDIA's disassembler printed.
BFE.U32 R3, R2, 0x118;                                           // 7000c0046020dc03
BFE.U32 R14, R4, R0;                                             // 7000000000439c03
BFI R54, R38, 0x208, R0;                                         // 2800c008226d9c03
BFI R4, R4, R3, RZ;                                              // 287e00000c411c03
FLO.U32 R4, R2;                                                  // 7800000008011c03
@!P0 LOP.AND R13, R29, -0x8000;                                  // 6800fe0001d36003
@!P1 LOP.PASS_B R4, RZ, ~R2;                                     // 680000000bf125c3
LOP.OR R0, R1, c[0x0][0x4];                                      // 6800400010101c43
LOP.XOR R5, R4, 0x1;                                             // 6800c00004415c83
LOP32I.AND R3, R0, 0xffffff;                                     // 3803fffffc00dc02
LOP32I.OR R7, R7, 0x80000000;                                    // 3a0000000071dc42
@!P1 LOP32I.XOR R6, R6, 0x80000000;                              // 3a0000000061a482
POPC R0, R0, 0xf;                                                // 5400c0003c001c04
POPC R4, R4, R4;                                                 // 5400000010411c04
@!P1 PRMT R2, R22, 0x7351, R2;                                   // 2404c1cd4560a404
PRMT R31, R16, R27, R0;                                          // 240000006d07dc04
SHL.W R16, R4, 0x6;                                              // 6000c00018441e03
SHL R0, R18, R0;                                                 // 6000000001201c03
SHL R4, R4, c[0x0][0x20];                                        // 6000400080411c03
SHR.U32 R6, R2, 0x1;                                             // 5800c00004219c03
SHR.U32 R14, R2, R0;                                             // 5800000000239c03

//--- sm_30.s
// The words are from NVIDIA's listings and from its sm_30 libraries.
BFE.U32.BREV R0, R0, 0x2000;                                     // 7000c08000001d03
LOP.AND.X RZ.CC, R8, R7;                                         // 680100001c8fdc23
LOP.AND.X RZ.CC, R0, c[0x0][0x164];                              // 68014005900fdc23
LOP32I.AND.X RZ.CC, R38, 0x1;                                    // 3c000000066fdc22
LOP32I.OR R2, ~R0, 0xffffffe0;                                   // 3bffffff80009e42
POPC R0, R0, -0x1;                                               // 5400fffffc001c04
SHL R3, R0, -0x1e;                                               // 6000ffff8800dc03
SHR.U32 R0, R0, c[0x0][0x15c];                                   // 5800400570001c03

//--- sm_35.s
// Each text is what nvdisasm 11.8 prints for the word.
@!P2 BFE.U32.BREV.S R251.CC, R191, -0x62444;                     // c80408edde6affed
@P5 BFE.U32.BREV.S R57, R228, c[0xd][-0x5484];                   // 600009b56fd790e6
@!P0 BFE.U32.BREV R99.CC, R29, R103;                             // e004080033a0758e
@!P2 BFI.S R76.CC, R120, -0x423c, R20;                           // bf8453dee269e131
@P1 BFI.S R102, R94, c[0xf][0x1c4], R92;                         // 5f8171e038c5799a
@P0 BFI.S R175.CC, R194, R77, R182;                              // df86d80026c30abe
@!P1 BFI.S R179.CC, R5, R181, c[0x1b][0x5c64];                   // 9f86d76b8ce416ce
FLO.U32.SH.S R42.CC, -0x53db8.INV;                               // c9841961245c00a9
@P2 FLO.SH R11, ~c[0x5][-0x5164];                                // 618818b5d388002e
@!P3 FLO.U32.S R197.CC, R142;                                    // e1840000476c0316
@P4 LOP.XOR.X R197.CC, ~R82, -0x11529.INV;                       // ca046f756b914b15
@!P5 LOP.OR.X.S R78.CC, R168, ~c[0x8][0x63fc];                   // 6204590c7ff6a13a
@!PT LOP.PASS_B R182, R195, R162;                                // e2003000513f0eda
@P4 LOP.AND.S R236, R128, c[0xe][0x310];                         // 620001c0625203b2
@P6 LOP32I.PASS_B.X.S R178.CC, ~R41, 0x4fa8355c.INV;             // 3fa7d41aae58a6c8
@P6 LOP32I.AND.X R52.CC, R39, 0x6edebe69.INV;                    // 38b76f5f34989cd0
@P5 LOP32I.XOR.S R244.CC, R228, 0x2fc13d30;                      // 2297e09e985793d0
@P0 LOP32I.OR.S R12.CC, R236, 0x7d443938;                        // 21bea21c9c43b030
@P2 POPC R87, ~R152, -0x70c7c.INV;                               // c8400c79c20a615d
@!P3 POPC.S R208, R75, ~c[0x3][-0x1348];                         // 6040087d976d2f42
@P5 POPC.S R176, ~R22, R220;                                     // e04004006e545ac2
@!P4 PRMT.ECR.S R18, R66, -0x7bca8, R234;                        // be2ba821ac710849
@P0 PRMT.RC16.S R163, R180, c[0x1][0xf70], R127;                 // 5e31fc21ee42d28e
@!P6 PRMT.F4E R65, R77, R84, R242;                               // de0bc8002a393506
@!P3 PRMT.B4E.S R136, R204, R228, c[0xb][0x7280];                // 9e13916e506f3222
@!P1 PRMT.ECL.S R148, R56, c[0x11][0x7c00], R172;                // 5e22b22f8064e252
@!P6 PRMT.RC8 R96, R152, c[0x2][0x3c10], R0;                     // 5e180047823a6182
@P4 SHF.L.W.U64.X.S R84.CC, R7, 0x21, R89;                       // b7f5660010d01d51
@!P3 SHF.R.S64.HI.S R48, R212, 0x8, R60;                         // c7c8f300046f50c1
@P4 SHF.L.W.XHI.S R84, R80, R172, R248;                          // dffbe00056514152
@!PT SHF.R.S64.X R252, R248, R182, R250;                         // e7d3eb005b3fe3f2
@!P6 SHL.W.X.S R154.CC, R117, -0x146c7;                          // ca44475c9cf9d669
@!P3 SHL R11.CC, R184, c[0x3][-0x68a8];                          // 62440072eb2ee02e
@P0 SHL.W.X R187.CC, R71, R230;                                  // e244440073011eee
@!P1 SHR.U32.W.XHI.BREV R178.CC, R76, -0xf79b;                   // c944cf8432a532c9
@P4 SHR.U32.X.S R80, R152, c[0x7][-0xf0];                        // 614080ffe2526142
@P3 SHR.U32.W R144, R202, R77;                                   // e1400400268f2a42
