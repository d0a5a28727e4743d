/* How one kind of reduction treats one dtype: NumPy's result dtype, the kernels that get there, and
 * the drivers that feed them. Private to ops/reduce/. */
#ifndef TSR_OPS_REDUCE_METHOD_H
#define TSR_OPS_REDUCE_METHOD_H

#include "ops/kernels/reduce.h"
#include "ops/reduce/reduce.h"
#include "ops/reduce/segments.h"

typedef struct {
    ReduceKind kind;
    DType input; /* What the reducer reads. */
    DType result;
    const Reducer *reducer;
} Method;

/* `wanted` is the user's dtype=, which the elements already have, or DTYPE_NONE. */
Method method_choose(ReduceKind kind, DType elements, DType wanted);

/* Turns totals, which it may overwrite, into results. `rows` tells how many elements made each. */
void method_finish(const Method *method, void *results, void *totals, const Rows *rows);

/* The drivers borrow a formula of the method's input dtype. The first writes one result for each
 * column of each segment. The second reduces values[mask] to one, and tells how many were chosen.
 */
bool reduce_segments(Context *ctx, const Method *method, Formula *formula, const Segments *segments,
                     void *results);
bool reduce_selected(Context *ctx, const Method *method, Formula *values, Formula *mask,
                     void *result, int64_t *chosen);

#endif
