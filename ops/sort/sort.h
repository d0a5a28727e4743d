/* Sorting and searching. Every dtype has one order: NaN comes last, also when descending, -0.0
 * equals 0.0, and complex numbers go by their real part first.
 *
 * `axis` is resolved, and counts the axes that users see. All sorts take batches, along time or a
 * later axis. */
#ifndef TSR_OPS_SORT_SORT_H
#define TSR_OPS_SORT_SORT_H

#include "ops/kernels/sort.h"
#include "ops/tensor.h"

/* The int64 positions that sort x. Equal elements keep their order, also when descending. */
Tensor *tensor_argsort(Context *ctx, Tensor *x, int axis, bool descending);

/* The sorted values, and those positions, but only the ranks are sure to hold what a sort puts
 * there, with nothing later in the order before them and nothing earlier after them. */
Tensor *tensor_partition(Context *ctx, Tensor *x, int axis, bool descending, Ranks ranks);
Tensor *tensor_argpartition(Context *ctx, Tensor *x, int axis, bool descending, Ranks ranks);

/* For each of `values`, which may be a batch, how many elements of the sorted vector come before
 * it, or with `right` how many do not come after it. */
Tensor *tensor_searchsorted(Context *ctx, Tensor *sorted, Tensor *values, bool right);

#endif
