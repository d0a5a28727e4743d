/* Conversions to numbers, dtypes and axes. Those to tensors are in convert_array.c. */
#include "interp/values/convert.h"

#include "interp/values/function.h"
#include "interp/values/list.h"

#include <string.h>

/* A number, or the only element of a tensor. */
static bool single_number(Value value, Scalar *scalar) {
    if (is_number(value)) {
        *scalar = value_scalar(value);
        return true;
    }
    if (value.kind != VALUE_TENSOR || value.tensor->size != 1) return false;
    *scalar = tensor_get(value.tensor, 0);
    return true;
}

bool value_to_int(Context *ctx, Value value, int64_t *result) {
    Scalar scalar = {.dtype = DTYPE_INT64, .integer = value.integer};
    if (value.kind != VALUE_INT) {
        bool single = single_number(value, &scalar);
        if (!single || dtype_is_inexact(scalar.dtype)) {
            fail(ctx, "expected an integer, not %s", describe(value).text);
            return single && hint(ctx, "int(x) drops the fraction, and a // b divides integers");
        }
        if (!scalar_fits(scalar, DTYPE_INT64)) {
            return fail(ctx, "%s overflows int64", scalar_text(scalar).text);
        }
    }
    *result = scalar.integer;
    return true;
}

bool value_to_double(Context *ctx, Value value, double *result) {
    Scalar scalar;
    if (!single_number(value, &scalar) || dtype_is_complex(scalar.dtype)) {
        return fail(ctx, "expected a real number, not %s", describe(value).text);
    }
    *result = scalar_to_double(scalar);
    return true;
}

bool value_to_dtype(Context *ctx, Value value, DType *result) {
    *result = DTYPE_NONE;
    if (value.kind == VALUE_DTYPE) *result = value.dtype;
    if (value.kind == VALUE_STRING) *result = dtype_from_name(value.string->bytes);
    if (value.kind == VALUE_BUILTIN) *result = dtype_from_name(public_name(function_name(value)));
    if (*result != DTYPE_NONE) return true;
    fail(ctx, "expected a dtype, not %s", describe(value).text);
    if (value.kind == VALUE_BUILTIN && strcmp(function_name(value), "str") == 0)
        return hint(ctx, "text(x) spells out numbers");
    if (value.kind == VALUE_STRING && strchr(value.string->bytes, '['))
        return hint(ctx,
                    "the units of time are Y, M, W, D, h, m, s, ms, us and ns, with no multiples");
    return hint(ctx, "the dtypes are bool, int8 to int64, uint8 to uint64, float16, bfloat16, "
                     "float32, float64, complex64, complex128, text and datetime64");
}

bool value_to_ints(Context *ctx, Value value, Shape *result) {
    bool is_vector = value.kind == VALUE_TENSOR && value.tensor->ndim == 1;
    if (!is_vector && value.kind != VALUE_LIST && value.kind != VALUE_RANGE) {
        result->ndim = 1;
        return value_to_int(ctx, value, &result->sizes[0]);
    }
    Walk walk;
    if (!walk_start(ctx, &walk, value) || !check_axis_count(ctx, walk.count)) return false;
    result->ndim = (int)walk.count;
    for (int i = 0; i < result->ndim; i++) {
        SCOPED_VALUE item = walk_next(ctx, &walk);
        if (failed(item) || !value_to_int(ctx, item, &result->sizes[i])) return false;
    }
    return true;
}

bool value_to_axes(Context *ctx, Value value, int ndim, AxisSet *result) {
    if (is_none(value)) {
        *result = axes_all(ndim);
        return true;
    }
    if (value.kind == VALUE_STRING) {
        fail(ctx, "an axis is a number, not %s", describe(value).text);
        return hint(ctx,
                    "for a matrix, axis=0 gives a result for each column, and axis=1 for each row");
    }
    Shape axes;
    return value_to_ints(ctx, value, &axes) && axes_resolve(ctx, &axes, ndim, result);
}
