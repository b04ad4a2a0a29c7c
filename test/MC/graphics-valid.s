// RUN: split-file %s %t
// RUN: %{both-ways} sm_35 %t/sm_35.s

//--- sm_35.s
// Each text is what nvdisasm 11.8 prints for the word.
@P0 AL2P.O.128 R212, R216, -0x124;                               // 7d0c000b6e036352
@!P3 AL2P.64.S R108, 0x282;                                      // 7d040001416ffdb2
@!P3 AL2P.96 R10, R228, 0x312;                                   // 7d080001892f902a
@!P2 ALD.O.P.96.S R12, a[0x2a4], R152;                           // 7eca600d526bfc32
@!P6 ALD.O.PHYS.128.S R204, a[R112], R244;                       // 7ecfd0080079c332
@!P0 ALD.O.P.64.S R152, a[R28+0x39c], R136;                      // 7ec6200dce607262
@!PT AST.P.64 a[0x148], R218, R64;                               // 7f050004a43fff6a
AST.PHYS.128.S a[R239], R72, R244;                               // 7f0fd000005fbd22
@!P5 AST.P.96 a[R16+0x344], R80, R172;                           // 7f0ab005a2344142
@!PT IPA.SC.CENTROID.SAT R212, a[R196+0x30a], R104, R184;        // 74eee185343f1352
@!P2 IPA.PASS.OFFSET.S R72, a[0x3be], R28, R88;                  // 749161df0e6bfd22
@!P5 IPA.CONSTANT.CENTROID R95, a[R234+-0x3b], R170, R162;       // 74ca8be2d537a97e
@!P2 OUT.EMIT.S RZ, R192, -0x31577;                              // bf00067544eb03fd
@!P3 OUT.CUT.S R179, R97, c[0x19][-0x1af4];                      // 5f000b3ca1ed86ce
@P0 OUT.EMIT_THEN_CUT R37, R20, R77;                             // df000c0026805096
@!P4 PIXLD.MY_INDEX R56, P5, [R209+0x67];                        // 7f45001433b344e2
@!PT PIXLD.OFFSET.S R88, P0, [R20+0x6c];                         // 7f40000c367c5162
@!PT PIXLD.CENTROID_OFFSET.S R156, [R212+-0x72];                 // 7f470010477f5272
@P2 PIXLD.COVERED R180, P3, [R152+-0x70];                        // 7f430008480a62d2
@P5 PIXLD.COVMASK.S R160, P2, [R196+0x4c];                       // 7f42000426571282
@P2 VILD.S R226, v[R230+-0x25];                                  // 7f8000006dcb9b8a
