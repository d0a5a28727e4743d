/* Reductions of a formula over any axes, in the pass that computes it. */
#ifndef TSR_OPS_REDUCE_REDUCE_H
#define TSR_OPS_REDUCE_REDUCE_H

#include "ops/fused/formula.h"

typedef enum {
    REDUCE_SUM,
    REDUCE_PROD,
    REDUCE_MEAN,
    REDUCE_MIN,
    REDUCE_MAX,
    REDUCE_ARGMIN,
    REDUCE_ARGMAX,
    REDUCE_ANY,
    REDUCE_ALL,
    REDUCE_COUNT_NONZERO
} ReduceKind;

typedef struct {
    ReduceKind kind;
    AxisSet axes; /* Of the shape that users see. */
    bool keepdims;
    DType dtype;           /* DTYPE_NONE for NumPy's choice. */
    const Scalar *initial; /* Or NULL. Only for sum, prod, min and max; must fit the result. */
} Reduction;

/* Consumes the formula, which may be a batch or a selection. */
Tensor *formula_reduce(Context *ctx, Formula *formula, const Reduction *reduction);

/* The same over all axes, to one number. */
bool formula_reduce_all(Context *ctx, Formula *formula, ReduceKind kind, Scalar *result);

/* What sums and products of a dtype are: int64 or uint64 for bools and integers, else itself. */
DType sum_dtype(DType dtype);

#endif
