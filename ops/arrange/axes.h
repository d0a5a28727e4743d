/* Views that add, drop and reorder axes. Axes are counted as users see them. A batch keeps its
 * first two axes where they are, and an attempt to change those is an error. */
#ifndef TSR_OPS_ARRANGE_AXES_H
#define TSR_OPS_ARRANGE_AXES_H

#include "ops/view.h"

/* One size may be -1. A batch takes (B or -1, RAGGED, ...), or else becomes a plain tensor. */
Tensor *array_reshape(Context *ctx, Tensor *x, const Shape *shape);

/* Axis i of the result is axis order[i] of x. The order names each axis once. */
Tensor *array_permute(Context *ctx, Tensor *x, const int *order);

/* `axes` are those of the result, which has `rank` of them. */
Tensor *array_insert_axes(Context *ctx, Tensor *x, AxisSet axes, int rank);

/* Fails unless each of `axes` has size 1. */
Tensor *array_drop_axes(Context *ctx, Tensor *x, AxisSet axes);

/* May reverse any axis of a batch, which then copies. */
Tensor *array_flip(Context *ctx, Tensor *x, AxisSet axes);

/* The elements at [i, i + offset] of two different axes, as the last axis. */
Tensor *array_diagonal(Context *ctx, Tensor *x, int64_t offset, int row_axis, int column_axis);

/* Each run of `length` positions along an axis, as a new last axis. */
Tensor *array_windows(Context *ctx, Tensor *x, int axis, int64_t length);

/* The same bytes as another dtype. If the sizes differ, so does the last axis. May copy. */
Tensor *array_reinterpret(Context *ctx, Tensor *x, DType dtype);

#endif
