// A target is a label, `.` or an offset in the section. The words for sm_35 are
// those that nvdisasm reads as these targets; those for sm_20 have the opcodes
// and the field of NVIDIA's listings.
// RUN: llvm-mc-fermi -triple=fermi -mcpu=sm_20 -filetype=obj %s -o %t.20
// RUN: fermi-cubin list %t.20 | FileCheck %s --check-prefix=GF100
// RUN: llvm-mc-fermi -triple=fermi -mcpu=sm_35 -filetype=obj %s -o %t.35
// RUN: fermi-cubin list %t.35 | FileCheck %s --check-prefix=GK110

top:
SSY done;
// GF100: /*0000*/ SSY 0x30; /* 0x60000000a0000007 */
// GK110: /*0008*/ SSY 0x38; /* 0x1480000014000000 */
PBK `(done);
// GF100: /*0008*/ PBK 0x30; /* 0x6800000080000007 */
// GK110: /*0010*/ PBK 0x38; /* 0x1500000010000000 */
PCNT .+0x10;
// GF100: /*0010*/ PCNT 0x20; /* 0x7000000020000007 */
// GK110: /*0018*/ PCNT 0x28; /* 0x1580000004000000 */
CAL 0x100;
// GF100: /*0018*/ CAL 0x100; /* 0x5000000380010007 */
// GK110: /*0020*/ CAL 0x100; /* 0x130000006c1c0100 */
@P0 BRA.U 1f;
// GF100: /*0020*/ @P0 BRA.U 0x30; /* 0x40000000200081e7 */
// GK110: /*0028*/ @P0 BRA.U 0x38; /* 0x120000000400023c */
@P0 BRA top;
// GF100: /*0028*/ @P0 BRA 0x0; /* 0x4003ffff400001e7 */
// GK110: /*0030*/ @P0 BRA 0x0; /* 0x12007fffe400003c */
1: done:
EXIT;
