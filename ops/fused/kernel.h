/* The loops that plans call: one for each operation and dtype, at the instruction set in use. */
#ifndef TSR_OPS_FUSED_KERNEL_H
#define TSR_OPS_FUSED_KERNEL_H

#include "ops/fused/operation.h"

/* Computes `count` contiguous elements, and touches no others. `out` overlaps no operand. */
typedef void (*Kernel)(void *out, const void *a, const void *b, const void *c, int64_t count);

/* Which of a kernel's last two operands are one number, rather than a block of them. */
enum { SINGLE_NONE, SINGLE_LEFT, SINGLE_RIGHT, SINGLE_BOTH, SINGLE_FORMS };

typedef struct {
    Kernel forms[SINGLE_FORMS]; /* Any but the first may be NULL. */
    uint8_t operation, dtype, result;
} KernelEntry;

/* The kernel for operands of a dtype, or NULL if the operation has none. */
const KernelEntry *kernel_find(OperationId id, DType dtype);

/* NULL where the cast takes more than one step. */
const KernelEntry *kernel_find_cast(DType from, DType to);

#endif
