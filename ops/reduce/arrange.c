#include "ops/reduce/arrange.h"

#include "ops/fused/plan.h"
#include "ops/view.h"

#include <string.h>

static void restore_order_of(int *order, int ndim, AxisSet reduced) {
    AxisSet unplaced = reduced;
    for (int i = 0; i < ndim; i++) {
        if (!axes_contain(reduced, order[i])) continue;
        order[i] = __builtin_ctz(unplaced);
        unplaced &= unplaced - 1;
    }
}

/* Moves the reduced axes together, to where axis `split` of `order` is. */
static Arrangement gathered(const int *order, int ndim, AxisSet reduced, int split) {
    Arrangement result = {.ndim = ndim};
    int count = 0;
    for (int i = 0; i < split; i++)
        if (!axes_contain(reduced, order[i])) result.order[count++] = order[i];
    result.first = count;
    for (int i = 0; i < ndim; i++)
        if (axes_contain(reduced, order[i])) result.order[count++] = order[i];
    result.end = count;
    for (int i = split; i < ndim; i++)
        if (!axes_contain(reduced, order[i])) result.order[count++] = order[i];
    return result;
}

Arrangement arrange_axes(const Formula *formula, const Shape *shape, AxisSet reduced,
                         Freedom freedom) {
    int order[MAX_AXES], ndim = shape->ndim;
    for (int i = 0; i < ndim; i++) order[i] = i;
    if (freedom == ARRANGE_TIME_FIRST) return gathered(order, ndim, reduced, 0);
    /* Following the layout reads memory in order, and gives the bits of the stored value. */
    int in_memory[MAX_AXES];
    if (formula_memory_order(formula, in_memory)) memcpy(order, in_memory, ndim * sizeof *order);
    if (freedom == ARRANGE_KEEPING_ORDER) restore_order_of(order, ndim, reduced);
    int split = ndim;
    for (int i = 0; i < ndim; i++)
        if (axes_contain(reduced, order[i]) && shape->sizes[order[i]] != 1) split = i;
    return gathered(order, ndim, reduced, split);
}

static bool moves_elements(const Arrangement *arrangement, const Shape *shape) {
    int latest = -1;
    for (int i = 0; i < arrangement->ndim; i++) {
        int axis = arrangement->order[i];
        if (shape->sizes[axis] == 1) continue;
        if (axis < latest) return true;
        latest = axis;
    }
    return false;
}

Formula *arrangement_apply(Context *ctx, const Arrangement *arrangement, const Shape *shape,
                           Formula *formula) {
    if (!moves_elements(arrangement, shape)) return formula;
    if (!formula_offsets(formula)) return formula_permute(ctx, formula, arrangement->order);
    SCOPED_TENSOR stored = formula_store(ctx, formula);
    SCOPED_TENSOR steps = stored ? batch_packed(ctx, stored) : NULL;
    SCOPED_TENSOR arranged = steps ? tensor_permute(ctx, steps, arrangement->order) : NULL;
    return formula_of(ctx, arranged);
}
