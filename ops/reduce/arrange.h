/* Ordering the axes of a reduction so that the reduced ones lie side by side, and so that memory is
 * walked in order. Private to ops/reduce/. */
#ifndef TSR_OPS_REDUCE_ARRANGE_H
#define TSR_OPS_REDUCE_ARRANGE_H

#include "ops/reduce/segments.h"

/* All axes here are those of the packed shape. */
typedef struct {
    int ndim;
    int order[MAX_AXES]; /* Axis i is the formula's axis order[i]. */
    int first, end;      /* The reduced axes, after ordering. */
} Arrangement;

typedef enum {
    ARRANGE_FREELY,
    ARRANGE_KEEPING_ORDER, /* The reduced axes stay in their order. */
    ARRANGE_TIME_FIRST     /* The same, and they lead. */
} Freedom;

Arrangement arrange_axes(const Formula *formula, const Shape *shape, AxisSet reduced,
                         Freedom freedom);

/* Consumes a formula, and gives one whose elements come in the arranged order. */
Formula *arrangement_apply(Context *ctx, const Arrangement *arrangement, const Shape *shape,
                           Formula *formula);

#endif
