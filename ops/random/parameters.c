#include "ops/random/parameters.h"

#include "ops/fused/formula.h"
#include "ops/view.h"

void parameters_release(Parameters *parameters) {
    for (int k = 0; k < parameters->count; k++) tensor_release(parameters->items[k]);
}

static bool find_shape(Context *ctx, int count, Tensor *const *given, const Shape *size,
                       Shape *shape) {
    shape->ndim = 0;
    for (int k = 0; k < count; k++) {
        Shape own = tensor_shape(given[k]);
        if (!shape_broadcast(ctx, shape, &own, shape)) return false;
    }
    if (!size) return true;
    int64_t elements;
    Shape both;
    if (!shape_count(ctx, size->ndim, size->sizes, &elements)) return false;
    if (!shape_broadcast(ctx, shape, size, &both) || !shape_equal(&both, size)) {
        return fail(ctx, "parameters of shape %s do not broadcast to size %s",
                    shape_text(shape->ndim, shape->sizes).text,
                    shape_text(size->ndim, size->sizes).text);
    }
    *shape = *size;
    return true;
}

static Tensor *spread(Context *ctx, Tensor *x, const Shape *shape) {
    if (x->size == 1) return tensor_retain(x);
    SCOPED_TENSOR wide = tensor_broadcast(ctx, x, shape->ndim, shape->sizes);
    return wide ? tensor_contiguous(ctx, wide) : NULL;
}

/* Takes the parameters in `dtype`, or in their own for DTYPE_NONE. */
static bool read_parameters(Context *ctx, int count, Tensor *const *given, const Shape *size,
                            DType dtype, Parameters *parameters) {
    if (!find_shape(ctx, count, given, size, &parameters->shape)) return false;
    for (int k = 0; k < count; k++) {
        if (dtype_is_complex(given[k]->dtype)) return fail(ctx, "a parameter cannot be complex");
        SCOPED_TENSOR cast =
            tensor_cast(ctx, given[k], dtype == DTYPE_NONE ? given[k]->dtype : dtype);
        parameters->items[k] = cast ? spread(ctx, cast, &parameters->shape) : NULL;
        if (!parameters->items[parameters->count++]) return false;
    }
    return true;
}

int64_t distinct_count(const Parameters *parameters) {
    int64_t count = 1;
    for (int k = 0; k < parameters->count; k++) {
        if (parameters->items[k]->size != 1) count = parameters->items[k]->size;
    }
    return count;
}

static bool check_parameter(Context *ctx, ParameterRule parameter, double value) {
    const Domain *domain = parameter.domain;
    if (!domain || (value >= domain->least && value <= domain->most &&
                    (!domain->whole || value == (double)(int64_t)value))) {
        return true;
    }
    return fail(ctx, "%s must be %s, not %s", parameter.name, domain->words,
                scalar_text(scalar_float(value)).text);
}

bool parameters_check(Context *ctx, const Distribution *distribution, const double *values) {
    for (int k = 0; k < distribution->parameter_count; k++)
        if (!check_parameter(ctx, distribution->parameters[k], values[k])) return false;
    return !distribution->allows || distribution->allows(values) ||
           fail(ctx, "%s", distribution->rule);
}

bool parameters_read(Context *ctx, const Distribution *distribution, Tensor *const *given,
                     const Shape *size, Parameters *parameters) {
    if (!read_parameters(ctx, distribution->parameter_count, given, size, DTYPE_FLOAT64,
                         parameters))
        return false;
    for (int64_t i = 0, count = distinct_count(parameters); i < count; i++) {
        double values[MAX_RANDOM_PARAMETERS] = {0};
        parameters_at(parameters, i, values);
        if (!keep_going(ctx) || !parameters_check(ctx, distribution, values)) return false;
    }
    return true;
}

static Scalar bound_at(const Parameters *bounds, int which, int64_t position) {
    const Tensor *bound = bounds->items[which];
    position = bound->size == 1 ? 0 : position;
    return scalar_load(bound->dtype, bound->data + position * dtype_size(bound->dtype));
}

__int128 whole_bound(const Parameters *bounds, int which, int64_t position) {
    Scalar bound = bound_at(bounds, which, position);
    return dtype_kind(bound.dtype) == KIND_UNSIGNED ? (__int128)bound.natural : bound.integer;
}

static bool check_bounds(Context *ctx, const Parameters *bounds, bool endpoint, DType dtype) {
    for (int64_t i = 0, count = distinct_count(bounds); i < count; i++) {
        __int128 least = whole_bound(bounds, 0, i), most = whole_bound(bounds, 1, i) - !endpoint;
        if (least <= most && least >= dtype_info[dtype].min && most <= dtype_info[dtype].max)
            continue;
        ScalarText low = scalar_text(bound_at(bounds, 0, i));
        ScalarText high = scalar_text(bound_at(bounds, 1, i));
        if (least <= most) {
            return fail(ctx, "the integers from %s to %s do not fit %s", low.text, high.text,
                        dtype_name(dtype));
        }
        return fail(ctx, "there is no integer from %s up to %s%s", low.text, high.text,
                    endpoint ? "" : ", which is left out");
    }
    return true;
}

/* A float will do as a bound if it is whole, as 1e6 is. */
static Tensor *whole_numbers(Context *ctx, Tensor *x) {
    return dtype_is_inexact(x->dtype) ? tensor_cast_exact(ctx, x, DTYPE_INT64) : tensor_retain(x);
}

bool bounds_read(Context *ctx, Tensor *low, Tensor *high, bool endpoint, const Shape *size,
                 DType dtype, Parameters *bounds) {
    if (dtype != DTYPE_BOOL && !dtype_is_integer(dtype))
        return fail(ctx, "random integers need an integer dtype, not %s", dtype_name(dtype));
    SCOPED_TENSOR first = whole_numbers(ctx, low);
    SCOPED_TENSOR last = first ? whole_numbers(ctx, high) : NULL;
    int64_t count;
    return last && read_parameters(ctx, 2, (Tensor *[]){first, last}, size, DTYPE_NONE, bounds) &&
           shape_count(ctx, bounds->shape.ndim, bounds->shape.sizes, &count) &&
           (count == 0 || check_bounds(ctx, bounds, endpoint, dtype));
}
