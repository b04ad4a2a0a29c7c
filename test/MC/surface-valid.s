// RUN: split-file %s %t
// RUN: %{both-ways} sm_20 %t/sm_20.s
// RUN: %{both-ways} sm_30 %t/sm_30.s
// RUN: %{both-ways} sm_35 %t/sm_35.s

//--- sm_20.s
// The words are from listings that NVIDIA's disassembler printed.
SUST.2D.B.TRAP.WB R0, R2, 0x0;                                   // dc01500000201c85

//--- sm_30.s
// The words are from NVIDIA's listings and from its sm_30 libraries.
SUBFM P0, R2, R2, R4, R3;                                        // 5c06000010209c04
SUCLAMP.SD.R4 PT, R2, R3, c[0x0][0x158], 0x0;                    // 5b81400560309e44
SUEAU R3, R3, R2, c[0x0][0x150];                                 // 600480054030dc04
SUSTGA.B.32.TRAP.U8 [R2], c[0x0][0x154], R0, P0;                 // dc20c00154201d85

//--- sm_35.s
// Each text is what nvdisasm 11.8 prints for the word.
@!P0 SUBFM.3D.S P2, R124, R148, -0x46aef, R5;                    // be9415ca88e251f1
@P2 SUBFM.S P5, R66, R89, c[0x17][-0x45a4], R148;                // 5eaa52f74bc9650a
@!P6 SUBFM P1, R30, R39, R246, R241;                             // de8bc4007b389c7a
@!P4 SUBFM P1, R145, R171, R82, c[0x16][0x662c];                 // 9e894accc5b2ae46
@P2 SUCLAMP.1D.U32.PL.R2 P1, R132, R72, -0x201c, -0x4;           // b861f3eff2092211
@!P6 SUCLAMP.1D.SD.R4.S P3, R70, R239, c[0x12][-0x3b4], 0x1c;    // 582b725f89fbbd1a
@!P4 SUCLAMP.BL.R16.S P2, R28, R52, R188, -0x20;                 // d9ea80005e70d072
@!P5 SUCLAMP.BL.R1 P2, R104, R57, c[0xc][0x3900], 0x10;          // 59aa41872034e5a2
@!P6 SUCLAMP.1D.BL.R8 P2, R160, R184, c[0x17][-0x22c0], -0x4;    // 58daf2fba83ae282
@P5 SUEAU.S R241, R108, -0x403df, R113;                          // bec1c5fe10d5b3c5
@!P5 SUEAU.S R153, R52, c[0x12][-0x1494], R167;                  // 5ec29e5d6df4d266
SUEAU.S R27, R62, R205, R165;                                    // dec2940066dcf86e
@!P6 SUEAU.S R224, R183, R113, c[0x1a][-0x597c];                 // 9ec1c754d0fadf82
@P6 SULDGA.B.CV.S8.TRAP.S32.S R241, [R38], c[0x11][-0x26c8], !P5; // 31d0763b27589bc6
@P0 SULDGA.B.CA.128.Z.U8 R212, [R152], R16, !P4;                 // 79a0300c08026352
@P3 SULDGA.B.CS.U16.SDCL.U32 R4, [R20], c[0x1c][-0x4020], !P0;   // 3280e397fc0c5012
@P0 SULDGA.B.CA.32.Z.S8.S R76, [R142], c[0x1e][0x32e4], P5;      // 343017c65cc23932
@!P0 SULDGA.B.64.SDCL.S32 R160, [R212], c[0xd][0x1270], !P4;     // 3550f1a24e235282
@P3 SULDGA.B.CA.S16.Z.U8 R108, [R148], c[0x14][-0x4080], P0;     // 33200297f00e51b2
@P5 SUSTGA.B.CS.64.SDCL.U32.S [R14], c[0x10][-0x61e0], R72, !P2; // 3da92213c454380e
@!P5 SUSTGA.P.WB.A.IGN.S32 [R104], c[0xd][-0x7b00], R232, !P4;   // 3833a1b0a035a182
@P5 SUSTGA.B.WT.32.TRAP.S8.S [R148], R51, R242, P4;              // 79d3c809e0d650ce
@!PT SUSTGA.P.CS.GBA.IGN.U8.S [R128], R164, R16, !P1;            // 79e440015c7e0292
@P5 SUSTGA.B.WB.U16.IGN.S8 [R172], c[0x13][-0x7d0], R252, P2;    // 3a0bf27f0616b302
@P3 SUSTGA.B.WB.128.IGN.S32.S [R60], c[0x4][-0x7600], R12, P0;   // 3e003091404cf102
@!PT SUSTGA.B.S16.IGN.S8.S [R184], c[0x16][0x4c90], R204, !P5;   // 3b7732c9927ee302
@P0 SUSTGA.P.WT.R.IGN [R252], c[0x5][-0x1dd0], R48, !P5;         // 38f4c0bc4603f012
@P5 SUSTGA.P.CS.GA.IGN.S32.S [R136], c[0x16][-0x51d0], R232, !P3; // 38afa2d5c65621a2
@P2 SUSTGA.P.WB.RGB.IGN [R136], c[0x1c][-0x6430], R196, P1;      // 380713937a0a2072
@P3 SUSTGA.P.RBA.IGN.U8.S [R244], c[0x1e][-0x1380], R52, P0;     // 3840d3dd904fd2d2
@P3 SUSTGA.P.RA.IGN.S32.S [R112], c[0x1f][0x2f40], R80, !P6;     // 387943e5e84dc192
@P2 SUSTGA.P.WT.RG.IGN.U8 [R108], c[0xd][0x6f80], R108, P3;      // 38cdb1adf009b232
@!P1 SUSTGA.P.WB.RB.IGN.S32.S [R104], c[0x4][-0x784], R10, P0;   // 3800289f0fe5a152
@P3 SUSTGA.P.WT.BA.IGN.S32.S [R76], c[0x8][0x6120], R8, !P3;     // 38ec210c244d31c2
@!P4 SUSTGA.P.CS.G.IGN [R24], c[0x6][-0x46d0], R240, P0;         // 3883c0d726306022
@!P0 SUSTGA.P.RGA.IGN.S32 [R88], c[0xc][0x7a0], R68, P4;         // 38511180f42161b2
@!P0 SUSTGA.P.WB.GB.IGN.S8.S [R76], c[0x14][0x5f10], R128, P5;   // 3816028be2613362
