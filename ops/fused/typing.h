/* The dtypes that an operation works in: one set of rules for formulas and for single numbers. */
#ifndef TSR_OPS_FUSED_TYPING_H
#define TSR_OPS_FUSED_TYPING_H

#include "ops/fused/kernel.h"

typedef struct {
    DType dtype;
    bool plain;
} OperandType;

typedef struct {
    const KernelEntry *kernel;
    DType operands[MAX_OPERANDS]; /* Each is first converted to this. */
    DType result;
    bool widens; /* The kernel takes 16-bit floats as float32, and gives them so too. */
} Signature;

/* Both return false if the operation is not defined for such operands. The second says why. */
bool signature_find(OperationId id, const OperandType *operands, Signature *result);
bool signature_resolve(Context *ctx, OperationId id, const OperandType *operands,
                       Signature *result);

static inline bool is_half(DType dtype) {
    return dtype == DTYPE_FLOAT16 || dtype == DTYPE_BFLOAT16;
}

/* The dtype in which the kernel takes an operand. */
static inline DType signature_input(const Signature *signature, int operand) {
    DType dtype = signature->operands[operand];
    return signature->widens && is_half(dtype) ? DTYPE_FLOAT32 : dtype;
}

/* The operation that raises a `dtype` to this exponent more cheaply, or else OP_POWER. */
OperationId power_shortcut(DType dtype, Scalar exponent);

/* Fails if the number is a plain integer out of the dtype's range. */
bool check_operand_fits(Context *ctx, Scalar operand, DType dtype);

bool fail_negative_power(Context *ctx);

#endif
