// Bits that the text does not say survive a disassembly. nvdisasm prints the
// first word as FFMA R9, R10, R11, R12 with or without its bit 34.
// RUN: split-file %s %t
// RUN: %{both-ways} sm_35 %t/sm_35.s
// RUN: llvm-mc-fermi -triple=fermi -mcpu=sm_35 -filetype=obj %t/sm_35.s -o %t.35
// RUN: fermi-cubin list %t.35 | FileCheck %s --check-prefix=GK110
// GK110: */ FFMA R9, R10, R11, R12; /* 0xcc003004059c2826 */

// On GF100 a listing leaves out only what NVIDIA's is known to. These words are
// in the sm_30 libraries.
// RUN: llvm-mc-fermi -triple=fermi -mcpu=sm_30 -filetype=obj %t/sm_30.s -o %t.30
// RUN: fermi-cubin list %t.30 | FileCheck %s --check-prefix=GF100
// GF100: */ [bits=0xfc000] BAR.SYNC 0x0; /* 0x500ec000000fdc04 */
// GF100: */ JCAL 0x0; /* 0x1000000000011c07 */

//--- sm_35.s
[bits=0x400000000] FFMA R9, R10, R11, R12; // cc003004059c2826
[bits=0x3c] TEXDEPBAR 0x0;                 // 77000000001c0002

//--- sm_30.s
[stall=1, bits=0xfc000] BAR.SYNC 0x0;
[bits=0x1c00] JCAL 0x0;
