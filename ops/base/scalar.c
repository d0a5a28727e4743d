#include "ops/base/scalar.h"

#include "ops/base/half.h"

#include <inttypes.h>

typedef union {
    int8_t i8;
    int16_t i16;
    int32_t i32;
    int64_t i64;
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
    float f32[2];
    double f64[2];
} Element;

/* Constant sizes compile to single moves. */
static void copy_element(void *to, const void *from, DType dtype) {
    switch (dtype_size(dtype)) {
    case 1: memcpy(to, from, 1); break;
    case 2: memcpy(to, from, 2); break;
    case 4: memcpy(to, from, 4); break;
    case 8: memcpy(to, from, 8); break;
    default: memcpy(to, from, 16);
    }
}

Scalar scalar_load(DType dtype, const void *element) {
    Element raw = {0};
    copy_element(&raw, element, dtype);
    Scalar value = {.dtype = dtype};
    switch (dtype) {
    case DTYPE_BOOL: value.integer = raw.u8 != 0; break;
    case DTYPE_INT8: value.integer = raw.i8; break;
    case DTYPE_INT16: value.integer = raw.i16; break;
    case DTYPE_INT32: value.integer = raw.i32; break;
    case DTYPE_UINT8: value.natural = raw.u8; break;
    case DTYPE_UINT16: value.natural = raw.u16; break;
    case DTYPE_UINT32: value.natural = raw.u32; break;
    case DTYPE_FLOAT16: value.real = float16_to_float(raw.u16); break;
    case DTYPE_BFLOAT16: value.real = bfloat16_to_float(raw.u16); break;
    case DTYPE_COMPLEX64: value.imaginary = raw.f32[1]; __attribute__((fallthrough));
    case DTYPE_FLOAT32: value.real = raw.f32[0]; break;
    case DTYPE_COMPLEX128: value.imaginary = raw.f64[1]; __attribute__((fallthrough));
    case DTYPE_FLOAT64: value.real = raw.f64[0]; break;
    default: value.natural = raw.u64;
    }
    return value;
}

double scalar_to_double(Scalar value) {
    if (dtype_is_inexact(value.dtype)) return value.real;
    return value.dtype == DTYPE_UINT64 ? (double)value.natural : (double)value.integer;
}

bool scalar_is_true(Scalar value) {
    return dtype_is_inexact(value.dtype) ? value.real != 0 || value.imaginary != 0
                                         : value.integer != 0;
}

/* Not by way of a double, which would round twice. */
static float to_float(Scalar value) {
    if (dtype_is_inexact(value.dtype)) return (float)value.real;
    return value.dtype == DTYPE_UINT64 ? (float)value.natural : (float)value.integer;
}

static uint64_t to_integer_bits(Scalar value, DType dtype) {
    if (!dtype_is_inexact(value.dtype)) return value.natural;
    double real = value.real;
    if (dtype == DTYPE_UINT64 && real >= 0x1p63 && real < 0x1p64) return (uint64_t)real;
    return (uint64_t)(real >= -0x1p63 && real < 0x1p63 ? (int64_t)real : INT64_MIN);
}

void scalar_store(Scalar value, DType dtype, void *element) {
    Element raw = {0};
    switch (dtype) {
    case DTYPE_BOOL: raw.u8 = scalar_is_true(value); break;
    case DTYPE_INT8:
    case DTYPE_UINT8: raw.u8 = (uint8_t)to_integer_bits(value, dtype); break;
    case DTYPE_INT16:
    case DTYPE_UINT16: raw.u16 = (uint16_t)to_integer_bits(value, dtype); break;
    case DTYPE_INT32:
    case DTYPE_UINT32: raw.u32 = (uint32_t)to_integer_bits(value, dtype); break;
    case DTYPE_FLOAT16:
        raw.u16 = float16_from_float(float_rounded_to_odd(scalar_to_double(value)));
        break;
    case DTYPE_BFLOAT16:
        raw.u16 = bfloat16_from_float(float_rounded_to_odd(scalar_to_double(value)));
        break;
    case DTYPE_COMPLEX64: raw.f32[1] = (float)value.imaginary; __attribute__((fallthrough));
    case DTYPE_FLOAT32: raw.f32[0] = to_float(value); break;
    case DTYPE_COMPLEX128: raw.f64[1] = value.imaginary; __attribute__((fallthrough));
    case DTYPE_FLOAT64: raw.f64[0] = scalar_to_double(value); break;
    default: raw.u64 = to_integer_bits(value, dtype);
    }
    copy_element(element, &raw, dtype);
}

Scalar scalar_cast(Scalar value, DType dtype) {
    Element raw;
    scalar_store(value, dtype, &raw);
    return scalar_load(dtype, &raw);
}

bool scalar_fits(Scalar value, DType dtype) {
    if (value.imaginary != 0 && !dtype_is_complex(dtype)) return false;
    if (dtype_is_inexact(dtype)) return true;
    const DTypeInfo *range = &dtype_info[dtype];
    if (dtype_is_inexact(value.dtype)) {
        return value.real == trunc(value.real) && value.real >= (double)range->min &&
               value.real < (double)range->max + 1;
    }
    bool negative = value.dtype != DTYPE_UINT64 && value.integer < 0;
    return negative ? value.integer >= range->min : value.natural <= range->max;
}

bool scalar_check_fits(Context *ctx, Scalar value, DType dtype) {
    if (scalar_fits(value, dtype)) return true;
    const DTypeInfo *range = &dtype_info[dtype];
    if (value.imaginary != 0) {
        fail(ctx, "%s does not fit in %s, which has no imaginary part", scalar_text(value).text,
             range->name);
    } else if (dtype == DTYPE_BOOL) {
        fail(ctx, "%s does not fit in bool, which holds True and False", scalar_text(value).text);
    } else if (dtype_is_float(value.dtype) && value.real != trunc(value.real)) {
        fail(ctx, "%s does not fit in %s, which holds whole numbers", scalar_text(value).text,
             range->name);
    } else {
        fail(ctx, "%s does not fit in %s, which holds whole numbers from %" PRId64 " to %" PRIu64,
             scalar_text(value).text, range->name, range->min, range->max);
    }
    DType roomier = dtype_promote(dtype, value.dtype);
    return hint(ctx,
                "convert on purpose: widen the tensor with astype(%s), or narrow the value "
                "with astype(%s)",
                dtype_name(roomier), range->name);
}
