/* One number of any dtype, outside a tensor. */
#ifndef TSR_OPS_BASE_SCALAR_H
#define TSR_OPS_BASE_SCALAR_H

#include "ops/base/context.h"
#include "ops/base/dtype.h"

typedef struct {
    DType dtype;
    bool plain; /* Adapts to a tensor's dtype, as a Python number does in NumPy 2. */
    union {
        int64_t integer;  /* Bools and signed integers. */
        uint64_t natural; /* Unsigned integers. */
        double real;      /* Floats and complex numbers, widened exactly. */
    };
    double imaginary;
} Scalar;

/* Plain numbers. */
static inline Scalar scalar_bool(bool value) {
    return (Scalar){.dtype = DTYPE_BOOL, .plain = true, .integer = value};
}

static inline Scalar scalar_int(int64_t value) {
    return (Scalar){.dtype = DTYPE_INT64, .plain = true, .integer = value};
}

static inline Scalar scalar_float(double value) {
    return (Scalar){.dtype = DTYPE_FLOAT64, .plain = true, .real = value};
}

/* Reads or writes one element, at any alignment. */
Scalar scalar_load(DType dtype, const void *element);
void scalar_store(Scalar value, DType dtype, void *element);

/* Converts as astype does: floats truncate, integers wrap, NaN becomes the lowest int64 first. */
Scalar scalar_cast(Scalar value, DType dtype);

/* Whether storing loses nothing but float precision. Else fails with the value and the range. */
bool scalar_check_fits(Context *ctx, Scalar value, DType dtype);
bool scalar_fits(Scalar value, DType dtype);

double scalar_to_double(Scalar value); /* The real part. */
bool scalar_is_true(Scalar value);

typedef struct {
    char text[64];
} ScalarText;

/* For messages: fail(ctx, "%s is negative", scalar_text(value).text). */
ScalarText scalar_text(Scalar value);

#endif
