#include "ops/reduce/method.h"

#include "ops/fused/kernel.h"

#include <string.h>

DType sum_dtype(DType dtype) {
    if (dtype_is_inexact(dtype)) return dtype;
    return dtype_kind(dtype) == KIND_UNSIGNED ? DTYPE_UINT64 : DTYPE_INT64;
}

static DType result_dtype(ReduceKind kind, DType elements) {
    switch (kind) {
    case REDUCE_SUM:
    case REDUCE_PROD: return sum_dtype(elements);
    case REDUCE_MEAN: return dtype_is_inexact(elements) ? elements : DTYPE_FLOAT64;
    case REDUCE_MIN:
    case REDUCE_MAX: return elements;
    case REDUCE_ANY:
    case REDUCE_ALL: return DTYPE_BOOL;
    default: return DTYPE_INT64;
    }
}

static const Reducer *const *reducers_of(ReduceKind kind) {
    switch (kind) {
    case REDUCE_PROD: return total_kernels()->prod;
    case REDUCE_ANY: return total_kernels()->any;
    case REDUCE_ALL: return total_kernels()->all;
    case REDUCE_MIN: return extreme_kernels()->min;
    case REDUCE_MAX: return extreme_kernels()->max;
    case REDUCE_ARGMIN: return extreme_kernels()->argmin;
    case REDUCE_ARGMAX: return extreme_kernels()->argmax;
    default: return total_kernels()->sum;
    }
}

/* The next dtype that holds every value of one. */
static DType wider(DType dtype) {
    switch (dtype) {
    case DTYPE_BOOL: return DTYPE_UINT8;
    case DTYPE_INT32:
    case DTYPE_UINT32: return DTYPE_INT64;
    case DTYPE_FLOAT16:
    case DTYPE_BFLOAT16: return DTYPE_FLOAT32;
    case DTYPE_COMPLEX64: return DTYPE_COMPLEX128;
    default: return DTYPE_INT32;
    }
}

static DType input_dtype(ReduceKind kind, DType elements) {
    if (kind == REDUCE_ANY || kind == REDUCE_ALL || kind == REDUCE_COUNT_NONZERO) return DTYPE_BOOL;
    /* The sum of wide integers could wrap, though their mean fits. */
    bool may_wrap = dtype_is_integer(elements) && dtype_size(elements) > 2;
    return kind == REDUCE_MEAN && may_wrap ? DTYPE_FLOAT64 : elements;
}

Method method_choose(ReduceKind kind, DType elements, DType wanted) {
    const Reducer *const *reducers = reducers_of(kind);
    DType input = input_dtype(kind, elements);
    while (!reducers[input]) input = wider(input);
    DType result = wanted == DTYPE_NONE ? result_dtype(kind, elements) : wanted;
    return (Method){kind, input, result, reducers[input]};
}

static double row_length(const Rows *rows, int64_t row) {
    return (double)(rows->offsets ? rows->offsets[row + 1] - rows->offsets[row] : rows->length);
}

/* Returns the dtype of the quotients, which replace the totals. */
static DType divide_totals(DType dtype, void *totals, const Rows *rows) {
    union {
        int64_t integer;
        double real;
    } *parts = totals;
    if (dtype == DTYPE_COMPLEX128) {
        for (int64_t i = 0; i < 2 * rows->count; i++) parts[i].real /= row_length(rows, i / 2);
        return dtype;
    }
    for (int64_t i = 0; i < rows->count; i++) {
        double total = dtype == DTYPE_INT64 ? (double)parts[i].integer : parts[i].real;
        parts[i].real = total / row_length(rows, i);
    }
    return DTYPE_FLOAT64;
}

static void convert(char *to, DType to_dtype, const char *from, DType from_dtype, int64_t count) {
    const KernelEntry *cast = count > 1 ? kernel_find_cast(from_dtype, to_dtype) : NULL;
    if (cast) {
        cast->forms[SINGLE_NONE](to, from, from, from, count);
        return;
    }
    for (int64_t i = 0; i < count; i++) {
        Scalar value = scalar_load(from_dtype, from + i * dtype_size(from_dtype));
        scalar_store(scalar_cast(value, to_dtype), to_dtype, to + i * dtype_size(to_dtype));
    }
}

void method_finish(const Method *method, void *results, void *totals, const Rows *rows) {
    const Reducer *reducer = method->reducer;
    DType dtype = reducer->total_dtype;
    if (method->kind == REDUCE_MEAN) dtype = divide_totals(dtype, totals, rows);
    if (method->kind == REDUCE_ARGMIN || method->kind == REDUCE_ARGMAX) {
        for (int64_t i = 0; i < rows->count; i++) {
            memcpy((int64_t *)results + i, (char *)totals + i * reducer->total_size,
                   sizeof(int64_t));
        }
    } else if (dtype == method->result) {
        memcpy(results, totals, (size_t)rows->count * dtype_size(dtype));
    } else {
        convert(results, method->result, totals, dtype, rows->count);
    }
}
