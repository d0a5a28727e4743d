/* From flat positions to coordinates. */
#include "ops/base/parallel.h"
#include "ops/index/index.h"
#include "ops/offsets.h"

enum { CHUNK = 1 << 14 };

typedef struct {
    const Shape *shape;
    const Tensor *flat;
    int64_t *coordinates;
} Unravelling;

/* The positions ascend, so most stay in the row of the one before and need no division. */
static void unravel_chunk(void *job, int64_t task, int worker) {
    (void)worker;
    const Unravelling *work = job;
    int64_t count = work->flat->size, end = min_int((task + 1) * CHUNK, count);
    int64_t at[MAX_AXES] = {0}, previous = 0;
    int last = work->shape->ndim - 1;
    for (int64_t i = task * CHUNK; i < end; i++) {
        at[last] += integers_of(work->flat)[i] - previous;
        previous = integers_of(work->flat)[i];
        for (int axis = last; at[axis] >= work->shape->sizes[axis]; axis--) {
            at[axis - 1] += at[axis] / work->shape->sizes[axis];
            at[axis] %= work->shape->sizes[axis];
        }
        for (int axis = 0; axis <= last; axis++) work->coordinates[axis * count + i] = at[axis];
    }
}

Tensor *index_nonzero(Context *ctx, Formula *formula) {
    if (!formula) return NULL;
    Shape shape = formula_shape(formula);
    SCOPED_TENSOR flat = formula_flatnonzero(ctx, formula);
    if (!flat) return NULL;
    if (shape.ndim == 1) return tensor_insert_axis(ctx, flat, 0);
    SCOPED_TENSOR result = tensor_new(ctx, DTYPE_INT64, 2, (int64_t[]){shape.ndim, flat->size});
    if (!result) return NULL;
    Unravelling work = {&shape, flat, integers_of(result)};
    int64_t tasks = result->size ? (flat->size + CHUNK - 1) / CHUNK : 0;
    return parallel_run(ctx, tasks, result->size, unravel_chunk, &work) ? tensor_retain(result)
                                                                        : NULL;
}
