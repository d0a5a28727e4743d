#include "ops/base/dtype.h"

#include <float.h>
#include <string.h>

const DTypeInfo dtype_info[DTYPE_COUNT] = {
    [DTYPE_BOOL] = {"bool", KIND_BOOL, 1, .max = 1},
    [DTYPE_INT8] = {"int8", KIND_SIGNED, 1, .min = INT8_MIN, .max = INT8_MAX},
    [DTYPE_INT16] = {"int16", KIND_SIGNED, 2, .min = INT16_MIN, .max = INT16_MAX},
    [DTYPE_INT32] = {"int32", KIND_SIGNED, 4, .min = INT32_MIN, .max = INT32_MAX},
    [DTYPE_INT64] = {"int64", KIND_SIGNED, 8, .min = INT64_MIN, .max = INT64_MAX},
    [DTYPE_UINT8] = {"uint8", KIND_UNSIGNED, 1, .max = UINT8_MAX},
    [DTYPE_UINT16] = {"uint16", KIND_UNSIGNED, 2, .max = UINT16_MAX},
    [DTYPE_UINT32] = {"uint32", KIND_UNSIGNED, 4, .max = UINT32_MAX},
    [DTYPE_UINT64] = {"uint64", KIND_UNSIGNED, 8, .max = UINT64_MAX},
    [DTYPE_FLOAT16] = {"float16", KIND_FLOAT, 2, 0, 0, 0x1p-10, 65504, 0x1p-14},
    [DTYPE_BFLOAT16] = {"bfloat16", KIND_FLOAT, 2, 0, 0, 0x1p-7, 0x1.fep127, 0x1p-126},
    [DTYPE_FLOAT32] = {"float32", KIND_FLOAT, 4, 0, 0, FLT_EPSILON, FLT_MAX, FLT_MIN},
    [DTYPE_FLOAT64] = {"float64", KIND_FLOAT, 8, 0, 0, DBL_EPSILON, DBL_MAX, DBL_MIN},
    [DTYPE_COMPLEX64] = {"complex64", KIND_COMPLEX, 8, 0, 0, FLT_EPSILON, FLT_MAX, FLT_MIN},
    [DTYPE_COMPLEX128] = {"complex128", KIND_COMPLEX, 16, 0, 0, DBL_EPSILON, DBL_MAX, DBL_MIN},
};

static const char *const other_spellings[DTYPE_COUNT][7] = {
    [DTYPE_BOOL] = {"b1", "?", "bool_"},
    [DTYPE_INT8] = {"i1", "b", "byte"},
    [DTYPE_INT16] = {"i2", "h", "short"},
    [DTYPE_INT32] = {"i4", "i", "intc"},
    [DTYPE_INT64] = {"i8", "l", "q", "int", "int_", "intp", "long"},
    [DTYPE_UINT8] = {"u1", "B", "ubyte"},
    [DTYPE_UINT16] = {"u2", "H", "ushort"},
    [DTYPE_UINT32] = {"u4", "I", "uintc"},
    [DTYPE_UINT64] = {"u8", "L", "Q", "uint", "uintp"},
    [DTYPE_FLOAT16] = {"f2", "e", "half"},
    [DTYPE_FLOAT32] = {"f4", "f", "single"},
    [DTYPE_FLOAT64] = {"f8", "d", "float", "double"},
    [DTYPE_COMPLEX64] = {"c8", "F", "csingle"},
    [DTYPE_COMPLEX128] = {"c16", "D", "complex", "cdouble"},
};

DType dtype_from_name(const char *name) {
    if (name[0] && strchr("<=|", name[0])) name++;
    for (DType dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        if (strcmp(name, dtype_name(dtype)) == 0) return dtype;
        for (int i = 0; i < 7 && other_spellings[dtype][i]; i++) {
            if (strcmp(name, other_spellings[dtype][i]) == 0) return dtype;
        }
    }
    return DTYPE_NONE;
}

DType dtype_of_kind(DTypeKind kind, int size) {
    for (DType dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        if (dtype_kind(dtype) == kind && dtype_size(dtype) == size) return dtype;
    }
    return DTYPE_NONE;
}

static DType wider(DType a, DType b) {
    return dtype_size(a) >= dtype_size(b) ? a : b;
}

/* The narrowest float that NumPy holds to be enough for a dtype's values. */
static DType float_for(DType dtype) {
    if (dtype_is_inexact(dtype)) return dtype_real_part(dtype);
    int size = dtype_size(dtype);
    return size == 1 ? DTYPE_FLOAT16 : size == 2 ? DTYPE_FLOAT32 : DTYPE_FLOAT64;
}

static DType promote_signed_with_unsigned(DType with_sign, DType without_sign) {
    if (without_sign == DTYPE_UINT64) return DTYPE_FLOAT64;
    return wider(with_sign, dtype_of_kind(KIND_SIGNED, 2 * dtype_size(without_sign)));
}

DType dtype_promote(DType a, DType b) {
    if (a == b) return a;
    DType low = a < b ? a : b, high = a < b ? b : a;
    if (low == DTYPE_BOOL) return high;
    if (low == DTYPE_FLOAT16 && high == DTYPE_BFLOAT16) return DTYPE_FLOAT32;
    if (dtype_kind(low) == dtype_kind(high)) return high;
    if (dtype_is_integer(high)) return promote_signed_with_unsigned(low, high);
    DType real = wider(float_for(high), float_for(low));
    return dtype_is_complex(high) ? dtype_complex_of(real) : real;
}

DType dtype_promote_all(unsigned set) {
    DType common = DTYPE_BOOL;
    for (DType dtype = DTYPE_COUNT - 1; dtype > DTYPE_BOOL; dtype--) {
        if (set >> dtype & 1) common = dtype_promote(common, dtype);
    }
    return common;
}

static int category(DType dtype) {
    return dtype_kind(dtype) == KIND_UNSIGNED ? KIND_SIGNED : (int)dtype_kind(dtype);
}

DType dtype_promote_plain(DType typed, DType plain) {
    if (category(plain) <= category(typed)) return typed;
    return dtype_is_float(typed) ? dtype_complex_of(typed) : plain;
}

DType dtype_real_part(DType dtype) {
    if (dtype == DTYPE_COMPLEX64) return DTYPE_FLOAT32;
    return dtype == DTYPE_COMPLEX128 ? DTYPE_FLOAT64 : dtype;
}

DType dtype_complex_of(DType dtype) {
    return dtype_size(float_for(dtype)) <= 4 ? DTYPE_COMPLEX64 : DTYPE_COMPLEX128;
}
