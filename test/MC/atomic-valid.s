// RUN: split-file %s %t
// RUN: %{both-ways} sm_20 %t/sm_20.s
// RUN: %{both-ways} sm_30 %t/sm_30.s
// RUN: %{both-ways} sm_35 %t/sm_35.s

//--- sm_20.s
// The words are from listings that NVIDIA's disassembler printed.
@P1 RED.E.ADD [R2], R4;                                          // 1400000000210405

//--- sm_30.s
// The words are from NVIDIA's listings and from its sm_30 libraries.
ATOM.E.CAS.U64 R2, [R8], R4, R6;                                 // 540c100000811f25
ATOM.E.ADD R0, [R2], R4;                                         // 547e000000211c05
ATOM.E.EXCH R0, [R6], R8;                                        // 547e000000621d05
LDSLK P0, R2, [R0];                                              // a900000000009c85
RED.E.ADD.F32.FTZ.RN [R2], R4;                                   // 2c00000000211e05
@P0 RED.E.MIN.S32 [R2], R4;                                      // 1c00000000210225
@P0 RED.E.MAX.S32 [R2], R6;                                      // 1c00000000218245
@P0 STSCUL P2, [R0], R3;                                         // b90000000000c285

//--- sm_35.s
// Each text is what nvdisasm 11.8 prints for the word.
@P3 ATOM.E.SAFEADD.F32.FTZ.RN R52, [R188+0x7e12f], R244;         // 6d3bf097fa0ef0d2
@!P1 ATOM.E.CAS.64.S R116, [R192+0x1c1c9], R104, R106;           // 7798e0e4b46701d2
@P0 ATOM.EXCH.S32.S R6, [R71+-0x2307a], R197;                    // 6c16e7c362c11c1a
@P6 ATOM.E.MAX.U64.S R148, [R120+0x681b0], R44;                  // 692b40d81659e252
@P3 ATOM.E.ADD.U128.S R28, [R16+-0x2188f], R4;                   // 684ef3b8824c4072
ATOM.E.XOR.S64.S R96, [R56+-0x7790c], R60;                       // 6bdc437a1e5ce182
@P5 ATOM.E.CAS.S R184, [R24+0x4a6b0], R164, R165;                // 778a5358525462e2
@!P0 ATOM.CAS.64 R198, [R37+0xcba4], R90, RZ;                    // 77b065d22d20971a
@!P5 ATOM.CAS.S R120, [R94+0x2a4bd], RZ, R138;                   // 77c1525ec57579e2
@P3 ATOM.OR.U64.S R68, [R148+0x122c7], R64;                      // 6b209163a04e5112
@P4 ATOM.E.AND.S R162, [R66+-0x7ac36], R92;                      // 6a8c29e52e510a8a
@P4 ATOM.MIN.F32.FTZ.RN R184, [R124+-0x55d5a], R200;             // 68b551536411f2e2
@P6 ATOM.DEC.F32.FTZ.RN.S R50, [R72+-0x16aa2], R129;             // 6a374aaf40d920ca
@!P5 ATOM.INC.U64.S R84, [R208+-0x37a27], R116;                  // 69a642ecba774152
@!P4 LDSLK.S8.S P0, R124, [R78+-0x397a95];                       // 77486342b5f139f2
@P4 LDSLK.U8 P0, R188, [R36+-0x1edb38];                          // 77407092641092f2
@P2 LDSLK.S16 P6, R104, [R252+-0x190310];                        // 775e737e780bf1a2
@!PT LDSLK.64.S P6, R56, [R36+-0x1cb6bc];                        // 776e71a4a27c90e2
@P3 LDSLK.U16 P3, R248, [R185+0x2dcecf];                         // 775316e7678ee7e2
@P6 LDSLK.128 P1, R76, [R148+-0x390984];                         // 7771637b3e1a5132
@!P5 RED.E.MAX.F32.FTZ.RN [R152+-0x7fd32], R252;                 // 693c01677e3663fe
@!P3 RED.AND.S32 [R29+-0x7421e], R50;                            // 6a945ef1192c77fe
@!PT RED.OR.U128.S [R128+-0x7f72], R212;                         // 6b47c0476a7e03fe
@!P1 RED.MIN.U64.S [R100+0x164c0], R40;                          // 68a0b260146593fe
@P4 RED.E.ADD.S64 [R108+-0x63821], R128;                         // 685ce3efc011b3fe
@P1 RED.INC.F32.FTZ.RN.S [R35+-0x751bb], R212;                   // 69b45722ea448ffe
@P1 RED.DEC.U64.S [R24+-0x358f7], R164;                          // 6a265384d24463fe
RED.XOR.F32.FTZ.RN [R168+-0x3b852], R248;                        // 6bb623d77c1ea3fe
@!P5 STSCUL.64 P3, [R64+0x26ecec], R248;                         // 786b1376763503e2
@!P2 STSCUL.S8.S P2, [R156+-0x1baf64], R144;                     // 784a72284e6a7242
@P0 STSCUL.U8 P3, [R94+0x72d510], R48;                           // 7843396a880178c2
@P4 STSCUL.S16.S P4, [R32+0x7ea2c2], R113;                       // 785c3f51615081c6
@P6 STSCUL.U16.S PT, [R180+0x12f675], R25;                       // 7857097b3adad066
@!P3 STSCUL.128.S P0, [R30+-0x1be595], R104;                     // 7870720d35ec79a2
