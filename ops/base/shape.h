/* Shapes and sets of axes. */
#ifndef TSR_OPS_BASE_SHAPE_H
#define TSR_OPS_BASE_SHAPE_H

#include "ops/base/context.h"

enum { MAX_AXES = 32 };

/* The size of a batch's time axis, which prints as None. */
enum { RAGGED = -2 };

typedef struct {
    int ndim;
    int64_t sizes[MAX_AXES];
} Shape;

/* Bit i stands for axis i. */
typedef uint32_t AxisSet;

static inline AxisSet axes_all(int ndim) {
    return (AxisSet)(((uint64_t)1 << ndim) - 1);
}

static inline bool axes_contain(AxisSet axes, int axis) {
    return (axes >> axis) & 1U;
}

Shape shape_of(int ndim, const int64_t *sizes);
bool shape_equal(const Shape *a, const Shape *b);

/* Fails past MAX_AXES. */
bool shape_append(Context *ctx, Shape *shape, int64_t size);
bool check_axis_count(Context *ctx, int64_t ndim);

/* The product of the sizes. Fails on a negative size or on overflow. */
bool shape_count(Context *ctx, int ndim, const int64_t *sizes, int64_t *count);

/* NumPy's broadcasting, where RAGGED matches only itself and 1. The error names both shapes and
 * the axes that clash. `result` may be `a` or `b`. */
bool shape_broadcast(Context *ctx, const Shape *a, const Shape *b, Shape *result);

/* Turns an axis that may count from the end into 0 <= *result < ndim. */
bool axis_resolve(Context *ctx, int64_t axis, int ndim, int *result);

/* The same for several axes. An axis given twice is an error. */
bool axes_resolve(Context *ctx, const Shape *axes, int ndim, AxisSet *result);

typedef struct {
    char text[200];
} ShapeText;

/* "(3,)" or "(2, None)", for messages: fail(ctx, "... %s", shape_text(ndim, sizes).text). */
ShapeText shape_text(int ndim, const int64_t *sizes);

#endif
