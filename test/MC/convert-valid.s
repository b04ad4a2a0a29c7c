// RUN: split-file %s %t
// RUN: %{both-ways} sm_20 %t/sm_20.s
// RUN: %{both-ways} sm_30 %t/sm_30.s
// RUN: %{both-ways} sm_35 %t/sm_35.s

//--- sm_20.s
// The words are from listings that NVIDIA's disassembler printed.
F2F.F32.F64 R2, |R4|;                                            // 1000000011a09c44
F2F.F64.F64.S R6, +INF .NEG;                                     // 1000dffc01b19d14
F2F.F16.F32 R5, R5;                                              // 1000000015115c04
F2F.F64.F64 R4, -R2;                                             // 1000000009b11d04
F2F.F64.F64.ROUND R14, R14;                                      // 1000000039b39c84
F2F.FTZ.F32.F32 R5, |R4|;                                        // 1080000011215c44
F2F.F32.F32.SAT R0, R0;                                          // 1000000001201c24
F2F.F32.F32.TRUNC R4, R4;                                        // 1006000011211c84
F2I.FTZ.U32.F32.TRUNC R0, R0;                                    // 1486000001201c04
F2I.S32.F64.TRUNC R15, R14;                                      // 1406000039a3dc84
I2F.F32.U32.RP R0, R3;                                           // 180400000d201c04
I2F.F64.S32 R14, -R19;                                           // 180000004d339f04
I2F.F32.S32 R5, c[0x0] [0x28];                                   // 18004000a1215e04
I2F.F32.U16 R6, R5;                                              // 1800000014a19c04
I2I.S16.U16 R15, R4;                                             // 1c0000001093dc84
I2I.S32.S32 R0, -c[0x0] [0x30];                                  // 1c004000c1201f84
I2I.U32.U8 R6, R3.B1;                                            // 1c8000000c219c04
I2I.S32.S32 R20, |R15|;                                          // 1c0000003d251ec4
I2I.S32.S8 R4, R4;                                               // 1c00000010211e84

//--- sm_30.s
// The words are from NVIDIA's listings and from its sm_30 libraries.
F2F.F32.F32.FLOOR R4, R0;                                        // 1002000001211c84
@!P1 F2F.F32.F32.TRUNC R4, c[0x0] [0x144];                       // 1006400511212484
F2F.F32.F32 RZ.CC, RZ;                                           // 10010000fd2fdc04
F2F.F64.F64.FLOOR R2, R2;                                        // 1002000009b09c84
F2I.U32.F32.FLOOR.S R15, R0;                                     // 140200000123dc14
F2I.S64.F64 R6, R6;                                              // 1400000019b19c84
F2I.U64.F32.TRUNC R8, R0;                                        // 1406000001321c04
F2I.S32.F64.FLOOR R33, R4;                                       // 1402000011a85c84
I2F.F32.S32.RP R2, |R0|;                                         // 1804000001209e44
I2F.F64.U64 R2, R2;                                              // 1800000009b09c04
I2F.F32.S16 R2, R2;                                              // 1800000008a09e04
I2F.F32.S64 R6, R18;                                             // 1800000049a19e04
I2F.F32.S32.RP R2, |c[0x0] [0x140]|;                             // 1804400501209e44
I2I.S32.S32 RZ.CC, R0;                                           // 1c010000012fde84

//--- sm_35.s
// Each text is what nvdisasm 11.8 prints for the word.
@P2 F2F.FTZ.F32.F16.RM.SAT R158.CC, -|c[0x1a] [-0x2100]|;        // 6575875be0081a7a
@P3 F2F.F64.F64.PASS.S R122, 1880064.NEG.ABS.H1;                 // c5511609e5cc3de9
@P3 F2F.F64.F16.RP.S R206, -252.5.ABS.H1;                        // c550186df24c1f39
@P0 F2F.F16.F32.RZ.SAT R57, -14340.NEG.ABS.H1;                   // cd711e33008024e5
@!P4 F2F.FTZ.F16.F16.ROUND.S R81.CC, -|R39.H1|;                  // e555b00013f01546
@!PT F2F.F16.F16.FLOOR R30.CC, c[0x9] [-0x3cd8];                 // 65442538653c147a
@!P1 F2F.FTZ.F16.F16.TRUNC.SAT.S R221, -|c[0x17] [-0xe0c]|;      // 6571aefe3ee41776
@!P3 F2F.FTZ.F16.F16.CEIL.SAT.S R216.CC, -|c[0x19] [0x37d8]|;    // 6575ab26fb6c1762
@!P0 F2I.FTZ.S8.F16.CEIL R18.CC, -12.171875.NEG.ABS;             // c59588650b205049
@!P5 F2I.FTZ.U8.F64.FLOOR R72.CC, -|c[0x1c] [-0x5360].H1|;       // 6595979594343122
@P0 F2I.FTZ.U32.F32.TRUNC.S R80, |R166|;                         // e5908c0053402942
@P6 F2I.FTZ.U16.F32.FLOOR R96, 51.890625.NEG.H1;                 // c58196127c982581
@!PT F2I.S16.F64.FLOOR.S R33.CC, 220160.NEG.H1;                  // c5851608577c7485
@P0 F2I.S32.F32.S R243.CC, -c[0x5] [-0x1b24].H1;                 // 658510bc9bc06bce
@!P2 F2I.S64.F16.FLOOR R86.CC, -|c[0x15] [0x1480]|;              // 659506a290285d5a
F2I.FTZ.U64.F16.S R196, -|c[0x18] [-0x5c9c].H1|;                 // 659193146cdc1f12
@!P5 I2F.F32.S8.RZ R160.CC, -0x67687.NEG.ABS.B2;                 // cdd52cc4bcb48a81
@!P5 I2F.F16.U32.RP R242.CC, |c[0x14] [0x56a4].B2|;              // 65d42a8ad4b427ca
@!P5 I2F.F64.S32.RM R142.CC, R5.B2;                              // e5c4240002b4ae3a
@P2 I2F.F32.S64.RP RZ.CC, |c[0xd] [0x4f50].B1|;                  // 65d419a9ea08bbfe
@!P4 I2F.F16.U8.RM R50, c[0xa] [-0x5220].B2;                     // 65c02555bc3004ca
@P0 I2F.F32.U16 R123.CC, -|c[0xe] [0x4b70].H1|;                  // 65d521c96e0019ee
@!P5 I2F.F32.U64.RM.S R126.CC, c[0x8] [0xc38].B1;                // 65c41501877439fa
@P6 I2F.F32.S16.S R242, |c[0x18] [-0x5630].H1|;                  // 65d023153a589bca
@P0 I2I.U32.U64.SAT.S R155.CC, -0x1d7b9.NEG.ABS;                 // ce35031423c03a6d
@P0 I2I.U8.S16.SAT.S R176.CC, |c[0x1b] [-0x7b50].H0|;            // 66341370964092c2
@P1 I2I.S8.S64.SAT.S R220, -R184.B2;                             // e62120005c44f372
@P6 I2I.U16.S32 R151, |c[0xc] [-0x438c].B2|;                     // 661021978e98a65e
