// The directives of nvdisasm's output. The numbers in this one's attributes are
// stale, as they are after an edit.

// RUN: llvm-mc-fermi -filetype=obj %s -o %t 2>&1 | FileCheck %s --check-prefix=STALE
// RUN: llvm-readelf -hSsrW -x .nv.info -x .nv.info.k %t 2>/dev/null | FileCheck %s
// RUN: fermi-cubin list %t | FileCheck %s --check-prefix=CODE
// RUN: llvm-mc-fermi %s | llvm-mc-fermi --no-warn -filetype=obj -o - | cmp - %t

	.headerflags	@"EF_CUDA_TEXMODE_INDEPENDENT EF_CUDA_64BIT_ADDRESS EF_CUDA_SM35 EF_CUDA_VIRTUAL_SM(EF_CUDA_SM30)"
	.elftype	@"ET_EXEC"

	.section	.nv.info,"",@"SHT_CUDA_INFO"
	.align	4
        /*0000*/ 	.byte	0x04, 0x2f
        /*0002*/ 	.short	(.L_1 - .L_0)
.L_0:
        /*0004*/ 	.word	index@(k)
        /*0008*/ 	.word	0x00000002
.L_1:

// STALE: :[[#@LINE+1]]:2: warning: the code has moved, so the numbers in COOP_GROUP_INSTR_OFFSETS may be stale
	.section	.nv.info.k,"",@"SHT_CUDA_INFO"
	.align	4
	.word	0x00042804, 0x8, 0x00041c04, 0x8

	.section	.nv.constant0.k,"a",@progbits
	.align	4
.nv.constant0.k:
	.zero	320
	.word	[0xfff00000@field([20@lo(0x0)=image])=filter]
	.funblock	fun@R_CUDA_SURF_HW_DESC(canvas)

	.section	.text.k,"ax",@progbits
	.sectionflags	@"SHF_BARRIERS=1"
	.sectioninfo	@"SHI_REGISTERS=2"
	.align	64
        .global         k
        .type           k,@function
        .size           k,(.L_x_1 - k)
        .other          k,@"STO_CUDA_ENTRY STV_DEFAULT"
k:
.text.k:
        /*0008*/ MOV32I R6, 32@lo(fun@fdesc(k));
        /*0008*/ EXIT;
.L_x_0:
        /*0010*/ BRA `(.L_x_0);
.L_x_1:

	.section	.nv.global.init,"aw",@progbits
	.type	pointer,@object
	.symbol_name pointer, "odd\377name"
pointer:
	.dword	fun@R_CUDA_G64((pointer + 0x4))
	.rela	R_CUDA_32, k + (.L_x_0 - k)
	.word	0

	.type	image,@"STT_CUDA_TEXTURE"
	.type	filter,@"STT_CUDA_SAMPLER"
	.type	canvas,@"STT_CUDA_SURFACE"

// CODE:     /*0018*/ BRA 0x18;
// CODE-NOT: BRA
// CODE:     /*0038*/ NOP;

// CHECK: Flags: 0x1e0623
// CHECK: ] .nv.constant0.k PROGBITS {{.*}} 000164 00 A 0 [[#TEXT:]] 4
// CHECK: [[#TEXT]]] .text.k PROGBITS {{.*}} 000040 00 AXo 3
// CHECK-LABEL: '.rela.nv.global.init'
// CHECK:       0008 {{[0-9a-f]*}}00000001 {{.*}} k + 18
// CHECK-NEXT:  0000 {{[0-9a-f]*}}00000004 {{.*}} odd{{.}}name + 4
// CHECK-LABEL: '.rel.nv.constant0.k'
// CHECK:       0144 {{[0-9a-f]*}}00000008 {{.*}} canvas
// CHECK-NEXT:  0140 {{[0-9a-f]*}}00000006 {{.*}} image
// CHECK-NEXT:  0140 {{[0-9a-f]*}}00000007 {{.*}} filter
// CHECK:       [[#%u,K:]]: 0000000000000000 64 FUNC GLOBAL
// CHECK-LABEL: '.nv.info'
// CHECK-NEXT:  042f0800 [[#%.2x,K]]000000 07000000
// CHECK-LABEL: '.nv.info.k'
// CHECK-NEXT:  04280400 08000000 041c0400 10000000
