/* Elements as unsigned keys, read one at a time, that are equal exactly where the elements tie.
 * Private to ops/sort/. */
#ifndef TSR_OPS_SORT_KEY_H
#define TSR_OPS_SORT_KEY_H

#include "ops/base/half.h"
#include "ops/fused/formula.h"

/* The dtype that key_at reads in place of one. */
static inline DType keyed_dtype(DType dtype) {
    if (dtype_is_complex(dtype)) return DTYPE_COMPLEX128;
    return dtype_size(dtype) >= 4 ? dtype : dtype_is_float(dtype) ? DTYPE_FLOAT32 : DTYPE_INT32;
}

static inline Tensor *contiguous_as(Context *ctx, Tensor *x, DType dtype) {
    SCOPED_TENSOR cast = tensor_cast(ctx, x, dtype);
    return cast ? tensor_contiguous(ctx, cast) : NULL;
}

/* A complex number has three keys: which of its parts are NaN, then each part. */
static inline int key_levels(DType dtype) {
    return dtype == DTYPE_COMPLEX128 ? 3 : 1;
}

/* `flip` is all ones for descending order, and else zero. */
static inline uint64_t key_of_double(double value, uint64_t flip) {
    int64_t bits;
    value += 0.0;
    memcpy(&bits, &value, sizeof bits);
    return isnan(value) ? UINT64_MAX : (uint64_t)(bits ^ ((bits >> 63) | INT64_MIN)) ^ flip;
}

static inline uint64_t key_of_float(float value, uint64_t flip) {
    int32_t bits = (int32_t)float_to_bits(value + 0.0F);
    return isnan(value) ? UINT32_MAX
                        : (uint32_t)(bits ^ ((bits >> 31) | INT32_MIN)) ^ (uint32_t)flip;
}

static inline __attribute__((always_inline)) uint64_t key_at(DType dtype, const void *x, int64_t at,
                                                             int level, uint64_t flip) {
    switch (dtype) {
    case DTYPE_FLOAT64: return key_of_double(((const double *)x)[at], flip);
    case DTYPE_FLOAT32: return key_of_float(((const float *)x)[at], flip);
    case DTYPE_INT64: return (uint64_t)(((const int64_t *)x)[at] ^ INT64_MIN) ^ flip;
    case DTYPE_INT32: return (uint32_t)(((const int32_t *)x)[at] ^ INT32_MIN) ^ flip;
    case DTYPE_UINT64: return ((const uint64_t *)x)[at] ^ flip;
    case DTYPE_UINT32: return ((const uint32_t *)x)[at] ^ flip;
    default: break;
    }
    const double *parts = (const double *)x + 2 * at;
    return level == 0 ? 2U * !!isnan(parts[0]) + !!isnan(parts[1])
                      : key_of_double(parts[level - 1], flip);
}

#endif
