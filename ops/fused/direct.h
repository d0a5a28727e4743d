/* Work on tensors so small that a plan would take longer to build than to run. It calls the same
 * kernels at once, and so gives the same bits. */
#ifndef TSR_OPS_FUSED_DIRECT_H
#define TSR_OPS_FUSED_DIRECT_H

#include "ops/base/operation.h"
#include "ops/tensor.h"

enum { DIRECT_LIMIT = 128 }; /* Elements. */

typedef struct {
    const Tensor *tensor; /* NULL for a number. */
    Scalar number;
} DirectOperand;

/* Both return false, having done nothing, if the work needs a formula: for its size, batches,
 * strides, broadcasting, a cast, or to report an error. Otherwise *result is the value, or NULL if
 * memory ran out. */
bool direct_apply(Context *ctx, OperationId id, const DirectOperand *operands, Tensor **result);
bool direct_select(Context *ctx, const Tensor *values, const Tensor *mask, Tensor **result);

/* The quick way for one or two float64 numbers. False, having done nothing, unless the operation
 * gives a float64 for them, and does so too for integers if `from_integers`. */
bool direct_on_doubles(OperationId id, const double *operands, bool from_integers, double *result);

#endif
