/* One elementwise loop, for an operation and a dtype. */
#ifndef TSR_OPS_KERNELS_ENTRY_H
#define TSR_OPS_KERNELS_ENTRY_H

#include "ops/base/operation.h"

/* Computes `count` contiguous elements, and touches no others. `out` overlaps no operand, but see
 * kernel_can_overwrite. */
typedef void (*Kernel)(void *out, const void *a, const void *b, const void *c, int64_t count);

/* Which of a kernel's last two operands are one number, rather than a block of them. */
enum { SINGLE_NONE, SINGLE_LEFT, SINGLE_RIGHT, SINGLE_BOTH, SINGLE_FORMS };

typedef struct {
    Kernel forms[SINGLE_FORMS]; /* Any but the first may be NULL. */
    uint8_t operation, dtype, result;
} KernelEntry;

/* Whether `out` may be an operand's very block, as it may for the kernels that have all forms. */
static inline bool kernel_can_overwrite(const KernelEntry *kernel) {
    return kernel->forms[SINGLE_LEFT] != NULL;
}

#endif
