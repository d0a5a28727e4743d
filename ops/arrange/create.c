#include "ops/arrange/create.h"

#include "ops/base/parallel.h"
#include "ops/copy_box.h"
#include "ops/fused/formula.h"
#include "ops/view.h"

#include <math.h>

enum { CHUNK = 1 << 15 };

Tensor *tensor_full(Context *ctx, int ndim, const int64_t *shape, Tensor *fill) {
    SCOPED_TENSOR result = tensor_new(ctx, fill->dtype, ndim, shape);
    SCOPED_TENSOR spread = result ? tensor_broadcast(ctx, fill, ndim, shape) : NULL;
    if (!spread) return NULL;
    bool ok = copy_strided_fresh(ctx, ndim, shape, dtype_size(fill->dtype), result->data,
                                 result->strides, spread->data, spread->strides);
    return ok ? tensor_retain(result) : NULL;
}

static void clear_slab(const Context *ctx, Tensor *x, int axis, int64_t start, int64_t stop) {
    static _Alignas(MAX_ELEMENT_SIZE) const char zero[MAX_ELEMENT_SIZE];
    static const int64_t standing_still[MAX_AXES];
    if (start == stop) return;
    Shape slab = shape_of(x->ndim, x->shape);
    slab.sizes[axis] = stop - start;
    copy_strided(ctx, x->ndim, slab.sizes, dtype_size(x->dtype), x->data + start * x->strides[axis],
                 x->strides, zero, standing_still);
}

Tensor *tensor_framed(Context *ctx, Tensor *x, const int64_t *shape, const int64_t *corner) {
    Tensor *result = tensor_new(ctx, x->dtype, x->ndim, shape);
    if (!result || result->size == 0) return result;
    char *middle = result->data;
    for (int axis = 0; axis < x->ndim; axis++) {
        clear_slab(ctx, result, axis, 0, corner[axis]);
        clear_slab(ctx, result, axis, corner[axis] + x->shape[axis], shape[axis]);
        if (x->size > 0) middle += corner[axis] * result->strides[axis];
    }
    copy_strided(ctx, x->ndim, x->shape, dtype_size(x->dtype), middle, result->strides, x->data,
                 x->strides);
    return result;
}

/* Element i is first + i * (second - first), worked out in the result's dtype. */
typedef struct {
    Tensor *result;
    Scalar first, second;
} Progression;

#define FILL(Element, Working, field)                                                              \
    do {                                                                                           \
        Element *out = (Element *)(void *)job->result->data + begin;                               \
        Working first = (Working)job->first.field, delta = (Working)job->second.field - first;     \
        for (int i = 0; i < count; i++) out[i] = (Element)(first + (Working)(begin + i) * delta);  \
    } while (0)

static void fill_chunk(void *data, int64_t task, int worker) {
    (void)worker;
    const Progression *job = data;
    int64_t begin = task * CHUNK;
    int count = (int)min_int(CHUNK, job->result->size - begin);
    switch (job->result->dtype) {
    case DTYPE_FLOAT64: FILL(double, double, real); break;
    case DTYPE_FLOAT32: FILL(float, float, real); break;
    case DTYPE_INT32: FILL(uint32_t, uint32_t, natural); break;
    default: FILL(uint64_t, uint64_t, natural); break;
    }
}

/* The dtype that is filled, and then cast to the one asked for. */
static DType working_dtype(DType dtype) {
    if (dtype_is_inexact(dtype)) {
        return dtype_size(dtype_real_part(dtype)) == 8 ? DTYPE_FLOAT64 : DTYPE_FLOAT32;
    }
    return dtype_size(dtype) == 8 ? DTYPE_INT64 : DTYPE_INT32;
}

static Tensor *progression(Context *ctx, int64_t length, Scalar first, Scalar second, DType dtype) {
    DType working = working_dtype(dtype);
    SCOPED_TENSOR result = tensor_vector(ctx, working, length);
    if (!result) return NULL;
    Progression job = {result, scalar_cast(scalar_cast(first, dtype), working),
                       scalar_cast(scalar_cast(second, dtype), working)};
    if (!parallel_run(ctx, (length + CHUNK - 1) / CHUNK, length, fill_chunk, &job)) return NULL;
    if (length > 0) tensor_set(result, 0, job.first);
    if (length > 1) tensor_set(result, 1, job.second);
    return tensor_cast(ctx, result, dtype);
}

__extension__ typedef __int128 WideInt;

static WideInt widen(Scalar integer) {
    return dtype_kind(integer.dtype) == KIND_UNSIGNED ? (WideInt)integer.natural : integer.integer;
}

static Scalar narrow(WideInt integer) {
    if (integer <= INT64_MAX) return scalar_int((int64_t)integer);
    return (Scalar){.dtype = DTYPE_UINT64, .natural = (uint64_t)integer};
}

static Tensor *whole_arange(Context *ctx, WideInt start, WideInt stop, WideInt step, DType dtype) {
    WideInt length = (stop - start + step + (step > 0 ? -1 : 1)) / step;
    if (length > INT64_MAX) {
        fail_memory(ctx, (double)length * dtype_size(dtype));
        return NULL;
    }
    if (length <= 0) return tensor_vector(ctx, dtype, 0);
    if (!scalar_check_fits(ctx, narrow(start), dtype)) return NULL;
    if (!scalar_check_fits(ctx, narrow(start + (length - 1) * step), dtype)) return NULL;
    return progression(ctx, (int64_t)length, narrow(start), narrow(start + step), dtype);
}

static Tensor *float_arange(Context *ctx, double start, double stop, double step, DType dtype) {
    double span = stop - start, length = ceil(span / step);
    if (isnan(length) || length == INFINITY) {
        return fail_null(ctx, "arange cannot count from %g to %g in steps of %g", start, stop,
                         step);
    }
    if (length >= 0x1p63) {
        fail_memory(ctx, length * dtype_size(dtype));
        return NULL;
    }
    if (length == 0 && span != 0 && (span > 0) == (step > 0)) length = 1; /* It underflowed. */
    return progression(ctx, (int64_t)fmax(length, 0), scalar_float(start),
                       scalar_float(start + step), dtype);
}

Tensor *tensor_arange(Context *ctx, Scalar start, Scalar stop, Scalar step, DType dtype) {
    if (dtype_is_complex(dtype_promote(dtype_promote(start.dtype, stop.dtype), step.dtype))) {
        fail(ctx, "arange cannot count in complex numbers");
        hint(ctx, "linspace(start, stop, num) can");
        return NULL;
    }
    if (!scalar_is_true(step)) return fail_null(ctx, "the step of arange cannot be zero");
    if (dtype_is_float(start.dtype) || dtype_is_float(stop.dtype) || dtype_is_float(step.dtype)) {
        return float_arange(ctx, scalar_to_double(start), scalar_to_double(stop),
                            scalar_to_double(step), dtype == DTYPE_NONE ? DTYPE_FLOAT64 : dtype);
    }
    return whole_arange(ctx, widen(start), widen(stop), widen(step),
                        dtype == DTYPE_NONE ? DTYPE_INT64 : dtype);
}
