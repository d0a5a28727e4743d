/* Conversions between dtypes, with scalar_cast's results. Only pairs that matter for speed or
 * rounding have a kernel; formula_cast reaches the others through float32, float64 or int64. */
#include "ops/base/half.h"
#include "ops/kernels/elementwise.h"

#ifdef __F16C__
#include <immintrin.h>
#endif

/* Truncates. NaN, and what 64 bits cannot hold, become the lowest int64. */
static inline uint64_t truncated_bits(double a, bool is_unsigned) {
    if (fabs(a) < 0x1p63) return (uint64_t)(int64_t)a;
    return is_unsigned && a > 0 && a < 0x1p64 ? (uint64_t)a : (uint64_t)INT64_MIN;
}

/* Floats convert to int32 in vectors, so a block that fits int32 goes that way. */
#define TRUNCATING_FORMS(name) name
#define TRUNCATING_KERNELS(name, Type, Result, ...)                                                \
    LOOP(name##_small, Type, Result, LOAD_ONE, (int32_t)a)                                         \
    LOOP(name##_any, Type, Result, LOAD_ONE,                                                       \
         truncated_bits(a, _Generic((Result)0, uint64_t                                            \
                                    : true, default                                                \
                                    : false)))                                                     \
    KERNEL(name) {                                                                                 \
        (Type##_fits_int32(first, count) ? name##_small : name##_any)(out, first, first, first,    \
                                                                      count);                      \
    }

#define DEFINE_FITS_INT32(Type, Mask)                                                              \
    static bool Type##_fits_int32(const Type *block, int64_t count) {                              \
        Mask outside = 0;                                                                          \
        for (int64_t i = 0; i < count; i++)                                                        \
            outside |= block[i] > -0x1p31F && block[i] < 0x1p31F ? 0 : -1;                         \
        return !outside;                                                                           \
    }

DEFINE_FITS_INT32(Element_FLOAT32, int32_t)
DEFINE_FITS_INT32(Element_FLOAT64, int64_t)

/* float16, where the processor converts it. */
#ifdef __F16C__
#define HALF_FORMS(name) name
#define HALF_KERNELS(name, Type, Result, ...)                                                      \
    LOOP(name##_rest, Type, Result, LOAD_ONE, __VA_ARGS__)                                         \
    KERNEL(name) {                                                                                 \
        int64_t i = 0;                                                                             \
        for (; i + 8 <= count; i += 8)                                                             \
            convert_eight_##Type((Result *)out + i, &AT(Type, first, i));                          \
        name##_rest((Result *)out + i, &AT(Type, first, i), NULL, NULL, count - i);                \
    }

static inline void convert_eight_Element_FLOAT16(float *to, const void *from) {
    _mm256_storeu_ps(to, _mm256_cvtph_ps(_mm_loadu_si128(from)));
}

static inline void convert_eight_Element_FLOAT32(void *to, const float *from) {
    _mm_storeu_si128(to, _mm256_cvtps_ph(_mm256_loadu_ps(from), _MM_FROUND_TO_NEAREST_INT));
}
#else
#define HALF_FORMS UNARY_FORMS
#define HALF_KERNELS UNARY_KERNELS
#endif

#define FROM(dtype, DO, loop, result, ...) DO(loop, CAST, dtype, result, __VA_ARGS__)
#define FROM_FLOATS(...) FROM(FLOAT32, __VA_ARGS__) FROM(FLOAT64, __VA_ARGS__)

/* Each integer to `result`, whose signed twin shares the kernels. */
#define TO_INTEGER(dtype, DO, loop, result, twin)                                                  \
    DO(loop, CAST, dtype, result, a) DO##_TWIN(loop, CAST, dtype, twin, dtype, result)
#define TO_NARROW_INTEGERS(...)                                                                    \
    TO_INTEGER(__VA_ARGS__, UINT8, INT8)                                                           \
    TO_INTEGER(__VA_ARGS__, UINT16, INT16) TO_INTEGER(__VA_ARGS__, UINT32, INT32)
#define FROM_INTEGER(dtype, DO)                                                                    \
    FROM(dtype, DO, UNARY, BOOL, a != 0)                                                           \
    TO_NARROW_INTEGERS(dtype, DO, UNARY)                                                           \
    TO_INTEGER(dtype, DO, UNARY, UINT64, INT64)                                                    \
    FROM(dtype, DO, UNARY, FLOAT32, a) FROM(dtype, DO, UNARY, FLOAT64, a)

/* clang-format off */
#define ROWS(DO) \
    FROM_INTEGER(BOOL, DO) \
    FROM_INTEGER(INT8, DO) FROM_INTEGER(INT16, DO) FROM_INTEGER(INT32, DO) FROM_INTEGER(INT64, DO) \
    FROM_INTEGER(UINT8, DO) FROM_INTEGER(UINT16, DO) FROM_INTEGER(UINT32, DO) FROM_INTEGER(UINT64, DO) \
    FROM_FLOATS(DO, UNARY, BOOL, a != 0) \
    TO_NARROW_INTEGERS(FLOAT32, DO, TRUNCATING) \
    TO_NARROW_INTEGERS(FLOAT64, DO, TRUNCATING) \
    FROM_FLOATS(DO, TRUNCATING, INT64, ) \
    FROM_FLOATS(DO, TRUNCATING, UINT64, ) \
    FROM(FLOAT32, DO, UNARY, FLOAT64, a) \
    FROM(FLOAT64, DO, UNARY, FLOAT32, a) \
    FROM(FLOAT16, DO, HALF, FLOAT32, float16_to_float(a)) \
    FROM(FLOAT32, DO, HALF, FLOAT16, float16_from_float(a)) \
    FROM(FLOAT64, DO, UNARY, FLOAT16, float16_from_float(float_rounded_to_odd(a))) \
    FROM(BFLOAT16, DO, UNARY, FLOAT32, bfloat16_to_float(a)) \
    FROM(FLOAT32, DO, UNARY, BFLOAT16, bfloat16_from_float(a)) \
    FROM(FLOAT64, DO, UNARY, BFLOAT16, bfloat16_from_float(float_rounded_to_odd(a))) \
    FROM(FLOAT32, DO, UNARY, COMPLEX64, a) \
    FROM(FLOAT64, DO, UNARY, COMPLEX128, a) \
    FROM(COMPLEX64, DO, UNARY, BOOL, a != 0) \
    FROM(COMPLEX64, DO, UNARY, FLOAT32, a) \
    FROM(COMPLEX64, DO, UNARY, COMPLEX128, a) \
    FROM(COMPLEX128, DO, UNARY, BOOL, a != 0) \
    FROM(COMPLEX128, DO, UNARY, FLOAT64, a) \
    FROM(COMPLEX128, DO, UNARY, COMPLEX64, a)
/* clang-format on */

KERNEL_FILE(elementwise_cast, ROWS);
