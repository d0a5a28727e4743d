/* The loops that plans call: one for each operation and dtype, at the instruction set in use. */
#ifndef TSR_OPS_FUSED_KERNEL_H
#define TSR_OPS_FUSED_KERNEL_H

#include "ops/kernels/entry.h"

/* The kernel for operands of a dtype, or NULL if the operation has none. */
const KernelEntry *kernel_find(OperationId id, DType dtype);

/* NULL where the cast takes more than one step. */
const KernelEntry *kernel_find_cast(DType from, DType to);

/* Roughly the time for one element, where a sum in cache takes 1: a quarter of a nanosecond. */
int kernel_cost(const KernelEntry *kernel);

#endif
