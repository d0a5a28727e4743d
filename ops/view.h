/* Other ways to look at a plain tensor. Each shares x's buffer, and axes are already resolved. */
#ifndef TSR_OPS_VIEW_H
#define TSR_OPS_VIEW_H

#include "ops/tensor.h"

/* Python's slice. The step is never zero. */
typedef struct {
    bool has_start, has_stop;
    int64_t start, stop, step;
} Range;

/* Clamps as Python does. Returns how many positions it picks, and sets the first. */
int64_t range_resolve(Range range, int64_t length, int64_t *first);

Tensor *tensor_slice(Context *ctx, Tensor *x, int axis, Range range);

/* `count` positions from `start`, and one position without its axis. Both must be in range. */
Tensor *tensor_narrow(Context *ctx, Tensor *x, int axis, int64_t start, int64_t count);
Tensor *tensor_pick(Context *ctx, Tensor *x, int axis, int64_t position);

/* One size may be -1. These two copy when strides cannot describe the result. */
Tensor *tensor_reshape(Context *ctx, Tensor *x, int ndim, const int64_t *shape);
Tensor *tensor_flatten(Context *ctx, Tensor *x);

/* Axis i of the result is axis order[i] of x. A NULL order reverses the axes. */
Tensor *tensor_permute(Context *ctx, Tensor *x, const int *order);
Tensor *tensor_move_axis(Context *ctx, Tensor *x, int from, int to);
Tensor *tensor_insert_axis(Context *ctx, Tensor *x, int axis);
Tensor *tensor_broadcast(Context *ctx, Tensor *x, int ndim, const int64_t *shape);

#endif
