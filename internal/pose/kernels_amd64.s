#include "textflag.h"

#define VECTOR(name, x, y, z, w) \
	DATA name<>+0(SB)/4, x; DATA name<>+4(SB)/4, y; DATA name<>+8(SB)/4, z; DATA name<>+12(SB)/4, w; \
	GLOBL name<>(SB), RODATA|NOPTR, $16

#define SIGN $0x80000000
#define ALL $0xffffffff
#define ONE $0x3f800000

VECTOR(signs, SIGN, SIGN, SIGN, SIGN)
VECTOR(signY, $0, SIGN, $0, $0)
VECTOR(ones, ONE, ONE, ONE, ONE)
VECTOR(onlyW, $0, $0, $0, ALL)
VECTOR(onlyXYZ, ALL, ALL, ALL, $0)

// SUM puts the sum of v's four numbers in each of them.
#define SUM(v, t) PSHUFD $0x4e, v, t; ADDPS t, v; PSHUFD $0xb1, v, t; ADDPS t, v

// ROW turns p, a row of an affine matrix, into that row of its product with the matrix of the rows a, b and c.
// X15 holds onlyW.
#define ROW(p, a, b, c) \
	PSHUFD $0x00, p, X8; PSHUFD $0x55, p, X9; PSHUFD $0xaa, p, X10; ANDPS X15, p; \
	MULPS a, X8; MULPS b, X9; MULPS c, X10; ADDPS X9, X8; ADDPS X10, p; ADDPS X8, p

// TRANSPOSE turns four rows into columns, which it leaves in a, t, c and u.
#define TRANSPOSE(a, b, c, d, t, u) \
	MOVAPS a, t; UNPCKLPS b, a; UNPCKHPS b, t; MOVAPS c, b; UNPCKLPS d, b; UNPCKHPS d, c; \
	MOVAPS c, u; MOVAPS t, c; MOVLHPS u, c; MOVHLPS t, u; MOVAPS b, t; MOVHLPS a, t; MOVLHPS b, a

// func slerpNear(locals *Local, lanes []lane, key int, s *series) int
TEXT ·slerpNear(SB), NOSPLIT, $0-56
	MOVQ   locals+0(FP), DI
	MOVQ   lanes_base+8(FP), SI
	MOVQ   lanes_len+16(FP), CX
	MOVQ   key+32(FP), DX
	SHLQ   $4, DX
	MOVQ   s+40(FP), AX
	MOVQ   0(AX), X8
	MOVQ   8(AX), X9
	MOVQ   16(AX), X10
	MOVQ   24(AX), X11
	MOVUPS signs<>(SB), X12
	MOVUPS signY<>(SB), X13
	MOVUPS ones<>(SB), X14
	MOVSS  $(0.92), X7 // seriesReach
	XORQ   BX, BX

loop:
	CMPQ    BX, CX
	JGE     done
	MOVQ    0(SI), AX
	MOVUPS  0(AX)(DX*1), X0
	MOVUPS  16(AX)(DX*1), X1
	MOVAPS  X0, X2
	MULPS   X1, X2
	SUM(X2, X3)
	MOVAPS  X12, X3
	ANDNPS  X2, X3 // the cosine
	UCOMISS X7, X3
	JCS     done
	SUBPS   X14, X3
	MOVAPS  X11, X4
	MULPS   X3, X4
	ADDPS   X10, X4
	MULPS   X3, X4
	ADDPS   X9, X4
	MULPS   X3, X4
	ADDPS   X8, X4
	ANDPS   X13, X2
	XORPS   X2, X4 // both weights, the second with the dot product's sign
	PSHUFD  $0x00, X4, X5
	PSHUFD  $0x55, X4, X4
	MULPS   X5, X0
	MULPS   X4, X1
	ADDPS   X1, X0
	MOVQ    8(SI), AX
	MOVUPS  X0, (DI)(AX*1)
	ADDQ    $16, SI
	INCQ    BX
	JMP     loop

done:
	MOVQ BX, ret+48(FP)
	RET

// func lerp(locals *Local, lanes []lane, key int, share float32)
TEXT ·lerp(SB), NOSPLIT, $0-44
	MOVQ   locals+0(FP), DI
	MOVQ   lanes_base+8(FP), SI
	MOVQ   lanes_len+16(FP), CX
	MOVQ   key+32(FP), DX
	IMULQ  $12, DX
	MOVSS  share+40(FP), X8
	PSHUFD $0, X8, X8
	MOVUPS onlyXYZ<>(SB), X9
	JMP    test

loop:
	MOVQ   0(SI), AX
	MOVUPS 0(AX)(DX*1), X0
	MOVUPS 8(AX)(DX*1), X1 // from within the first key, so as not to read past the last
	PSHUFD $0xf9, X1, X1
	SUBPS  X0, X1
	MULPS  X8, X1
	ADDPS  X1, X0
	ANDPS  X9, X0
	MOVQ   8(SI), AX
	MOVUPS X0, (DI)(AX*1)
	ADDQ   $16, SI

test:
	DECQ CX
	JGE  loop
	RET

#define LERP(at) MOVUPS at(DI), X0; MOVUPS at(SI), X1; SUBPS X0, X1; MULPS X8, X1; ADDPS X1, X0; MOVUPS X0, at(DI)

// func blend(into, from []Local, share float32)
TEXT ·blend(SB), NOSPLIT, $0-52
	MOVQ   into_base+0(FP), DI
	MOVQ   into_len+8(FP), CX
	MOVQ   from_base+24(FP), SI
	MOVSS  share+48(FP), X8
	PSHUFD $0, X8, X8
	MOVUPS ones<>(SB), X9
	SUBPS  X8, X9
	MOVUPS signs<>(SB), X10
	JMP    test

loop:
	MOVUPS (DI), X0
	MOVUPS (SI), X1
	MOVAPS X0, X2
	MULPS  X1, X2
	SUM(X2, X3)
	ANDPS  X10, X2
	XORPS  X8, X2
	MULPS  X9, X0
	MULPS  X2, X1
	ADDPS  X1, X0
	MOVUPS X0, (DI)
	LERP(16)
	LERP(32)
	ADDQ   $48, DI
	ADDQ   $48, SI

test:
	DECQ CX
	JGE  loop
	RET

// func chain(matrices []geom.Affine, locals []Local, parents []int32)
TEXT ·chain(SB), NOSPLIT, $0-72
	MOVQ   matrices_base+0(FP), DI
	MOVQ   matrices_len+8(FP), CX
	MOVQ   locals_base+24(FP), SI
	MOVQ   parents_base+48(FP), DX
	MOVQ   DI, BX
	MOVUPS onlyW<>(SB), X15
	MOVUPS onlyXYZ<>(SB), X14
	MOVUPS ones<>(SB), X13
	JMP    test

loop:
	// With r = 2q/|q|², the matrix has the diagonal d = 1 - q.yzx r.yzx - q.zxy r.zxy. Its other entries are the sums
	// and differences of q.xyz r.yzx and q.w r.zxy.
	MOVUPS (SI), X0
	MOVAPS X0, X2
	MULPS  X0, X2
	SUM(X2, X3)
	MOVAPS X0, X1
	ADDPS  X0, X1
	DIVPS  X2, X1
	PSHUFD $0xc9, X1, X3
	PSHUFD $0xd2, X1, X4
	PSHUFD $0xff, X0, X5
	MULPS  X0, X1
	MULPS  X0, X3
	MULPS  X5, X4
	PSHUFD $0xc9, X1, X5
	PSHUFD $0xd2, X1, X1
	MOVAPS X13, X0
	SUBPS  X5, X0
	SUBPS  X1, X0        // d: m00 m11 m22
	MOVAPS X3, X1
	ADDPS  X4, X1        // s: m10 m21 m02
	SUBPS  X4, X3        // f: m01 m12 m20

	MOVAPS   X0, X4
	UNPCKLPS X3, X4      // d0 f0 d1 f1
	MOVAPS   X1, X5
	UNPCKLPS X0, X5      // s0 d0 s1 d1
	SHUFPS   $0x5c, X3, X5 // row 1: s0 d1 f1
	SHUFPS   $0xa4, X1, X4 // row 0: d0 f0 s2
	SHUFPS   $0x5a, X1, X3 // f2 f2 s1 s1
	SHUFPS   $0xa8, X0, X3 // row 2: f2 s1 d2

	MOVUPS 32(SI), X0
	ANDPS  X14, X0
	MULPS  X0, X4
	MULPS  X0, X5
	MULPS  X0, X3
	MOVUPS 16(SI), X0
	PSHUFD $0x00, X0, X1
	PSHUFD $0x55, X0, X2
	PSHUFD $0xaa, X0, X0
	ANDPS  X15, X1
	ANDPS  X15, X2
	ANDPS  X15, X0
	ADDPS  X4, X1
	ADDPS  X5, X2
	ADDPS  X0, X3

	MOVLQSX (DX), AX
	TESTQ   AX, AX
	JLT     top
	IMULQ   $48, AX
	MOVUPS  0(BX)(AX*1), X4
	MOVUPS  16(BX)(AX*1), X5
	MOVUPS  32(BX)(AX*1), X6
	ROW(X4, X1, X2, X3)
	ROW(X5, X1, X2, X3)
	ROW(X6, X1, X2, X3)
	MOVAPS  X4, X1
	MOVAPS  X5, X2
	MOVAPS  X6, X3

top:
	MOVUPS X1, 0(DI)
	MOVUPS X2, 16(DI)
	MOVUPS X3, 32(DI)
	ADDQ   $48, DI
	ADDQ   $48, SI
	ADDQ   $4, DX

test:
	DECQ CX
	JGE  loop
	RET

// func bind(joints, matrices []geom.Affine, slots []int32, inverse []geom.Affine)
TEXT ·bind(SB), NOSPLIT, $0-96
	MOVQ   joints_base+0(FP), DI
	MOVQ   joints_len+8(FP), CX
	MOVQ   matrices_base+24(FP), BX
	MOVQ   slots_base+48(FP), DX
	MOVQ   inverse_base+72(FP), SI
	MOVUPS onlyW<>(SB), X15
	JMP    test

loop:
	MOVLQSX (DX), AX
	IMULQ   $48, AX
	MOVUPS  0(SI), X1
	MOVUPS  16(SI), X2
	MOVUPS  32(SI), X3
	MOVUPS  0(BX)(AX*1), X4
	MOVUPS  16(BX)(AX*1), X5
	MOVUPS  32(BX)(AX*1), X6
	ROW(X4, X1, X2, X3)
	ROW(X5, X1, X2, X3)
	ROW(X6, X1, X2, X3)
	MOVUPS  X4, 0(DI)
	MOVUPS  X5, 16(DI)
	MOVUPS  X6, 32(DI)
	ADDQ    $48, DI
	ADDQ    $48, SI
	ADDQ    $4, DX

test:
	DECQ CX
	JGE  loop
	RET

// AXIS adds what one column of a joint's matrix gives to the centre in X7 and to the half size in X6.
#define AXIS(column, pick) \
	PSHUFD $pick, X8, X1; MULPS column, X1; ADDPS X1, X7; \
	PSHUFD $pick, X9, X1; MULPS column, X1; MOVAPS X12, X3; ANDNPS X1, X3; ADDPS X3, X6

// func encloseInto(corners *[2]geom.Vec4, joints []geom.Affine, cells []cell, slack float32)
TEXT ·encloseInto(SB), NOSPLIT, $0-60
	MOVQ   corners+0(FP), DI
	MOVQ   joints_base+8(FP), BX
	MOVQ   cells_base+32(FP), SI
	MOVQ   cells_len+40(FP), CX
	MOVSS  slack+56(FP), X13
	PSHUFD $0, X13, X13
	MOVUPS signs<>(SB), X12
	MOVUPS 0(DI), X10
	MOVUPS 16(DI), X11
	JMP    test

loop:
	MOVL   12(SI), AX
	IMULQ  $48, AX
	MOVUPS 0(SI), X8
	MOVUPS 16(SI), X9
	ADDPS  X13, X9
	MOVUPS 0(BX)(AX*1), X0
	MOVUPS 16(BX)(AX*1), X1
	MOVUPS 32(BX)(AX*1), X2
	XORPS  X6, X6
	TRANSPOSE(X0, X1, X2, X6, X4, X7)
	AXIS(X0, 0x00)
	AXIS(X4, 0x55)
	AXIS(X2, 0xaa)
	MOVAPS X7, X0
	SUBPS  X6, X0
	ADDPS  X6, X7
	MINPS  X0, X10
	MAXPS  X7, X11
	ADDQ   $32, SI

test:
	DECQ   CX
	JGE    loop
	MOVUPS X10, 0(DI)
	MOVUPS X11, 16(DI)
	RET
