/* From values to what ops/ takes. Each fails with a message that describes the value. */
#ifndef TSR_INTERP_VALUES_CONVERT_H
#define TSR_INTERP_VALUES_CONVERT_H

#include "interp/values/value.h"

/* Numbers, tensors, ranges and nested lists of them. The first refuses a batch. */
Tensor *value_to_tensor(Context *ctx, Value value);
Tensor *value_to_array(Context *ctx, Value value);

/* The same in a given dtype, as array(xs, dtype=...) does, or with DTYPE_NONE as it comes. Plain
 * integers in lists and single plain integers must fit; all else converts as astype does. */
Tensor *value_to_array_as(Context *ctx, Value value, DType dtype);

/* Also takes formulas, and keeps a plain number plain. The first runs a selection, so the shape is
 * always known. The second leaves it for a cast, a store or a reduction to take in one pass. */
Formula *value_to_formula(Context *ctx, Value value);

static inline Formula *value_to_unsized_formula(Context *ctx, Value value) {
    return value.kind == VALUE_FORMULA ? formula_retain(value.formula)
                                       : value_to_formula(ctx, value);
}

/* A bool or an integer that fits int64, also as a tensor's only element. */
bool value_to_int(Context *ctx, Value value, int64_t *result);
bool value_to_double(Context *ctx, Value value, double *result);

/* A dtype, its name, or the functions `int`, `float` and `complex`. */
bool value_to_dtype(Context *ctx, Value value, DType *result);

/* One integer, or a list or vector of up to MAX_AXES of them: a shape, or unresolved axes. */
bool value_to_ints(Context *ctx, Value value, Shape *result);

/* None for all axes, one axis, or several. */
bool value_to_axes(Context *ctx, Value value, int ndim, AxisSet *result);

#endif
