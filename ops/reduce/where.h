/* Reductions over only those elements where a mask holds: NumPy's where=. */
#ifndef TSR_OPS_REDUCE_WHERE_H
#define TSR_OPS_REDUCE_WHERE_H

#include "ops/reduce/reduce.h"

/* Both consume their formulas. The mask is bool, and broadcasts to x, which is no selection. min
 * and max need an initial value, and argmin and argmax are not for here. */
Tensor *formula_reduce_where(Context *ctx, Formula *x, Formula *mask, const Reduction *reduction);

/* How many elements each result of such a reduction takes in, as int64. */
Tensor *formula_count_where(Context *ctx, Formula *x, Formula *mask, const Reduction *reduction);

#endif
