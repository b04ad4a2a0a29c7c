// RUN: split-file %s %t
// RUN: %{both-ways} sm_20 %t/sm_20.s
// RUN: %{both-ways} sm_30 %t/sm_30.s
// RUN: %{both-ways} sm_35 %t/sm_35.s

//--- sm_20.s
// The words are from listings that NVIDIA's disassembler printed.
BPT.DRAIN;                                                       // d000000000000007
@P0 BRK;                                                         // a8000000000001e7
BRX c[0x10][R0];                                                 // 4800400000005de7
@P1 CONT;                                                        // b0000000000005e7
@P0 EXIT;                                                        // 80000000000001e7
JCAL 0x0;                                                        // 1000000000010007
RET;                                                             // 9000000000001de7

//--- sm_30.s
// The words are from NVIDIA's listings and from its sm_30 libraries.
BRX.LMT R0 -0x398;                                               // 4803fff1a0011de7
JMX.LMT R0;                                                      // 0800000000011de7

//--- sm_35.s
// Each text is what nvdisasm 11.8 prints for the word.
BPT.CAL 0x2201c;                                                 // 000001100e000100
BPT.PAUSE 0x785b8;                                               // 000003c2dc000200
BPT.TRAP 0xeb94;                                                 // 00000075ca000300
BPT.INT 0x41611;                                                 // 0000020b08800400
BPT.DRAIN 0x75fad;                                               // 000003afd6800500
@!P2 BRA.U.LMT CC.GT, c[0x6][-0x1ef8];                           // 1200037084280390
@!P4 BRK CC.LO;                                                  // 1a00000000300044
@!P0 BRX.LMT CC.GTU, R69 -0x547dda;                              // 128055c113211530
@!P6 BRX.LMT CC.LO, c[0xa][R203+-0x1cc4];                        // 128005719e3b2dc4
@!P0 CONT CC.SFF;                                                // 1a80000000200048
@P0 EXIT.KEEPREFCOUNT CC.GT;                                     // 1800000000000090
GETCRSPTR R227;                                                  // 160000000000038c
GETLMEMBASE R242;                                                // 16800000000003c8
IDE.EN 0xe9c0;                                                   // 1c800074e0000000
JCAL.NOINC 0xe6c017b0;                                           // 1173600bd81c0000
JCAL c[0x16][0x7530];                                            // 11000b3a981c0180
@P3 JMP.U.LMT CC.OFF, 0xea04c44;                                 // 10875026220c0340
@P1 JMP.U.LMT CC.OFF, c[0x14][0x7982];                           // 10800a3cc10403c0
@P6 JMX.LMT CC.CSM_MX, R206 0x77524753;                          // 103ba923a99b3968
@!P0 JMX.LMT CC.NEU, c[0xe][R245+-0x62f5];                       // 1000074e85a3d5b4
@!P0 KIL;                                                        // 198000000020003c
@P0 LONGJMP CC.NUM;                                              // 188000000000001c
PBK c[0x10][-0x762e];                                            // 15000844e9000080
PCNT c[0xa][0x19d4];                                             // 1580050cea000080
PLONGJMP c[0x16][0x5c3c];                                        // 14000b2e1e000080
PRET.NOINC c[0x7][-0x6c88];                                      // 138003c9bc000080
RAM;                                                             // 1c00000000000000
RET CC.NEU;                                                      // 19000000001c0034
RTT.FALLTHROUGH;                                                 // 1b00000000000008
RTT.TERMINATE;                                                   // 1b00000000000004
RTT.PREEMPTED;                                                   // 1b0000000000000c
SAM;                                                             // 1b80000000000000
SETCRSPTR R250;                                                  // 170000000003e800
SETLMEMBASE R98;                                                 // 1780000000018800
SSY c[0x17][0x6d8b];                                             // 14800bb6c5800080
CAL c[0x0][0x0];                                                 // 13000000001c0180
