// RUN: split-file %s %t
// RUN: %{both-ways} sm_20 %t/sm_20.s
// RUN: %{both-ways} sm_30 %t/sm_30.s
// RUN: %{both-ways} sm_35 %t/sm_35.s

//--- sm_20.s
// The words are from listings that NVIDIA's disassembler printed.
MOV R21, RZ;                                                     // 28000000fc055de4
MOV R2, c[0x0][0x14];                                            // 2800400050009de4
MOV32I R10, 0x2;                                                 // 1800000008029de2
S2R R0, SR_CTAID.X;                                              // 2c00000094001c04
SEL R0, RZ, -0x1, !P0;                                           // 2010fffffff01c04
SEL R0, R2, R0, !P0;                                             // 2010000000201c04
SEL R7, R7, c[0x0][0x28], !P0;                                   // 20104000a071dc04

//--- sm_30.s
// The words are from NVIDIA's listings and from its sm_30 libraries.
@P0 MOV R21, 0x10;                                               // 2800c000400541e4
SHFL.IDX PT, R5, R0, 0x0, 0x1f;                                  // 8c007c0000015f65
SHFL.UP PT, R4, R11, 0x1, R2;                                    // 8c84000004b11f25
SHFL.IDX PT, R2, R3, R2, 0x1f;                                   // 8c007c0008309f45
SHFL.DOWN PT, R10, R4, 0x1, R8;                                  // 8d10000004429f25
SHFL.BFLY PT, R3, R0, 0x1, 0x1f;                                 // 8d807c000400df65

//--- sm_35.s
// Each text is what nvdisasm 11.8 prints for the word.
@P1 LEPC.S R35;                                                  // 868000000044008e
@P1 MOV R79, -0x6f720, 0xb;                                      // ccc02c847004013d
@!P0 MOV R170, c[0x15][-0x31b0], 0xd;                            // 64c036b9ca2002aa
@P2 MOV.S R130, R198, 0x4;                                       // e4c010006348020a
@P0 MOV32I.S R221, 0x1eb2380b, 0x0;                              // 740f591c05c00376
@!P1 S2R R244, SR216;                                            // 864000006c2403d2
@!P6 SEL.S R226, R172, -0x3d344, !P6;                            // cd003a165e7ab389
@P4 SEL R34, R141, c[0xd][0x5dac], P2;                           // 650009abb592348a
@!P3 SEL R101, R218, R234, !P0;                                  // e5002000752f6996
@P6 SHFL.DOWN.S P0, R8, R61, R41, R66;                           // 7881080414d8f422
@P2 SHFL.IDX.S P5, R120, R195, 0x8, R99;                         // 78a98c00844b0de2
@P2 SHFL.UP.S P3, R44, R48, R8, 0x786;                           // 7898f0c30448c0b2
@!P5 SHFL.BFLY.S P5, R68, R151, 0x1, 0x458;                      // 78a88b0780f65d12
