/* Running sums, products and extremes of a formula, in the pass that computes it. */
#ifndef TSR_OPS_REDUCE_SCAN_H
#define TSR_OPS_REDUCE_SCAN_H

#include "ops/reduce/reduce.h"

/* Consumes the formula, which may be a batch but no selection. `kind` is REDUCE_SUM, _PROD, _MIN or
 * _MAX, `axis` is resolved and counted as users do, and `dtype` is DTYPE_NONE for NumPy's choice.
 */
Tensor *formula_scan(Context *ctx, Formula *formula, ReduceKind kind, int axis, DType dtype);

#endif
