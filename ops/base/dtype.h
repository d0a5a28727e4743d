/* Element types and NumPy 2's rules for combining them. */
#ifndef TSR_OPS_BASE_DTYPE_H
#define TSR_OPS_BASE_DTYPE_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    DTYPE_BOOL, /* One byte, always 0 or 1. */
    DTYPE_INT8,
    DTYPE_INT16,
    DTYPE_INT32,
    DTYPE_INT64,
    DTYPE_UINT8,
    DTYPE_UINT16,
    DTYPE_UINT32,
    DTYPE_UINT64,
    DTYPE_FLOAT16,
    DTYPE_BFLOAT16,
    DTYPE_FLOAT32,
    DTYPE_FLOAT64,
    DTYPE_COMPLEX64,
    DTYPE_COMPLEX128,
    DTYPE_COUNT,
    DTYPE_NONE = DTYPE_COUNT /* "Not given", where a dtype is optional. */
} DType;

typedef enum { KIND_BOOL, KIND_SIGNED, KIND_UNSIGNED, KIND_FLOAT, KIND_COMPLEX } DTypeKind;

enum { MAX_ELEMENT_SIZE = 16 };

typedef struct {
    const char *name;
    DTypeKind kind;
    int size;
    int64_t min; /* Bools and integers only. */
    uint64_t max;
    double epsilon, largest, smallest_normal; /* Floats and complex numbers only. */
} DTypeInfo;

extern const DTypeInfo dtype_info[DTYPE_COUNT];

static inline const char *dtype_name(DType dtype) {
    return dtype_info[dtype].name;
}

static inline int dtype_size(DType dtype) {
    return dtype_info[dtype].size;
}

static inline DTypeKind dtype_kind(DType dtype) {
    return dtype_info[dtype].kind;
}

static inline bool dtype_is_integer(DType dtype) {
    return dtype >= DTYPE_INT8 && dtype <= DTYPE_UINT64;
}

static inline bool dtype_is_float(DType dtype) {
    return dtype >= DTYPE_FLOAT16 && dtype <= DTYPE_FLOAT64;
}

static inline bool dtype_is_complex(DType dtype) {
    return dtype == DTYPE_COMPLEX64 || dtype == DTYPE_COMPLEX128;
}

static inline bool dtype_is_inexact(DType dtype) {
    return dtype >= DTYPE_FLOAT16 && dtype < DTYPE_COUNT;
}

/* Takes "float32", and NumPy's other spellings such as "f4", "<i8" and "double". Else DTYPE_NONE.
 */
DType dtype_from_name(const char *name);

/* DTYPE_NONE if there is no such dtype. Two bytes of float are float16. */
DType dtype_of_kind(DTypeKind kind, int size);

/* NumPy's promote_types. bfloat16 with float16 gives float32. */
DType dtype_promote(DType a, DType b);

/* NumPy's result_type for a set of dtypes, which has a bit for each. Promoting them in pairs would
 * depend on their order: int8 with uint16 needs int32, yet float32 holds both. */
DType dtype_promote_all(unsigned set);

/* The result of a tensor of dtype `typed` with a plain number of dtype `plain`. */
DType dtype_promote_plain(DType typed, DType plain);

/* The dtype of a complex number's parts, and the reverse. Others stay as they are, and widen. */
DType dtype_real_part(DType dtype);
DType dtype_complex_of(DType dtype);

#endif
