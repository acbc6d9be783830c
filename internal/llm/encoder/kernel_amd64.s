#include "textflag.h"

// Both kernels keep a tile's sums in registers. For one input after another, they load its weights, and add them to each
// token's sums, times the token's value of that input.
//
// SI and R8 are at that value in rows 0 and 3 of x, and BX is the bytes in a row. DX is at the weights, and CX counts the inputs left.
#define START \
	MOVQ x+8(FP), SI; MOVQ panels+16(FP), DX; MOVQ bias+24(FP), AX; MOVQ inputs+32(FP), CX; \
	LEAQ (CX*4), BX; LEAQ (SI)(BX*2), R8; ADDQ BX, R8

#define NEXT_INPUT \
	ADDQ $4, SI; ADDQ $4, R8; ADDQ $64, DX; DECQ CX

// DI is at a row of y, and BX is now the bytes in one.
#define FINISH \
	MOVQ y+0(FP), DI; MOVQ outputs+40(FP), BX; SHLQ $2, BX

#define BIAS2(a, b) VMOVUPS (AX), a; VMOVUPS 32(AX), b
#define ADD2(value, a, b) VBROADCASTSS value, Y14; VFMADD231PS Y12, Y14, a; VFMADD231PS Y13, Y14, b
#define STORE2(a, b) VMOVUPS a, (DI); VMOVUPS b, 32(DI); ADDQ BX, DI

// func tileAVX2(y, x, panels, bias *float32, inputs, outputs int)
TEXT ·tileAVX2(SB), NOSPLIT, $0-48
	START
	BIAS2(Y0, Y1); BIAS2(Y2, Y3); BIAS2(Y4, Y5); BIAS2(Y6, Y7); BIAS2(Y8, Y9); BIAS2(Y10, Y11)

input:
	VMOVUPS (DX), Y12
	VMOVUPS 32(DX), Y13
	ADD2((SI), Y0, Y1)
	ADD2((SI)(BX*1), Y2, Y3)
	ADD2((SI)(BX*2), Y4, Y5)
	ADD2((R8), Y6, Y7)
	ADD2((R8)(BX*1), Y8, Y9)
	ADD2((R8)(BX*2), Y10, Y11)
	NEXT_INPUT
	JNZ input

	FINISH
	STORE2(Y0, Y1); STORE2(Y2, Y3); STORE2(Y4, Y5); STORE2(Y6, Y7); STORE2(Y8, Y9); STORE2(Y10, Y11)
	VZEROUPPER
	RET

#define BIAS4(a, b, c, d) VMOVUPS (AX), a; VMOVUPS 64(AX), b; VMOVUPS 128(AX), c; VMOVUPS 192(AX), d
#define ADD4(value, a, b, c, d) \
	VBROADCASTSS value, Z28; VFMADD231PS Z24, Z28, a; VFMADD231PS Z25, Z28, b; VFMADD231PS Z26, Z28, c; VFMADD231PS Z27, Z28, d
#define STORE4(a, b, c, d) VMOVUPS a, (DI); VMOVUPS b, 64(DI); VMOVUPS c, 128(DI); VMOVUPS d, 192(DI); ADDQ BX, DI

// func tileAVX512(y, x, panels, bias *float32, inputs, outputs int)
TEXT ·tileAVX512(SB), NOSPLIT, $0-48
	START
	BIAS4(Z0, Z1, Z2, Z3); BIAS4(Z4, Z5, Z6, Z7); BIAS4(Z8, Z9, Z10, Z11)
	BIAS4(Z12, Z13, Z14, Z15); BIAS4(Z16, Z17, Z18, Z19); BIAS4(Z20, Z21, Z22, Z23)

	// R9 is the bytes in a panel, and R10 in three.
	MOVQ CX, R9
	SHLQ $6, R9
	LEAQ (R9)(R9*2), R10

input:
	VMOVUPS (DX), Z24
	VMOVUPS (DX)(R9*1), Z25
	VMOVUPS (DX)(R9*2), Z26
	VMOVUPS (DX)(R10*1), Z27
	ADD4((SI), Z0, Z1, Z2, Z3)
	ADD4((SI)(BX*1), Z4, Z5, Z6, Z7)
	ADD4((SI)(BX*2), Z8, Z9, Z10, Z11)
	ADD4((R8), Z12, Z13, Z14, Z15)
	ADD4((R8)(BX*1), Z16, Z17, Z18, Z19)
	ADD4((R8)(BX*2), Z20, Z21, Z22, Z23)
	NEXT_INPUT
	JNZ input

	FINISH
	STORE4(Z0, Z1, Z2, Z3); STORE4(Z4, Z5, Z6, Z7); STORE4(Z8, Z9, Z10, Z11)
	STORE4(Z12, Z13, Z14, Z15); STORE4(Z16, Z17, Z18, Z19); STORE4(Z20, Z21, Z22, Z23)
	VZEROUPPER
	RET
