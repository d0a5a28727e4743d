/* Running sums, products and extremes, strictly in order and rounded at each step. They thus have
 * NumPy's bits, and a running sum of non-negative numbers never falls. One column keeps its total
 * in a register; several are vectorised across the row. */
#include "ops/kernels/scan.h"

#include "ops/base/half.h"
#include "ops/kernels/complex_product.h"

#include <complex.h>

#define DEFINE_SCANNER(name, Type, joined)                                                         \
    static inline Type name##_join(Type a, Type b) {                                               \
        return joined;                                                                             \
    }                                                                                              \
    static void name(void *to, const void *before, const void *from, int64_t height,               \
                     int64_t width) {                                                              \
        Type *out = to;                                                                            \
        const Type *above = before, *restrict x = from;                                            \
        if (width == 1) {                                                                          \
            Type total = out[0] = above ? name##_join(*above, x[0]) : x[0];                        \
            for (int64_t i = 1; i < height; i++) out[i] = total = name##_join(total, x[i]);        \
            return;                                                                                \
        }                                                                                          \
        for (int64_t i = 0; i < height; i++, above = out, out += width, x += width)                \
            for (int64_t j = 0; j < width; j++)                                                    \
                out[j] = above ? name##_join(above[j], x[j]) : x[j];                               \
    }

#define DEFINE_SCANNERS(suffix, Type, narrow, widen)                                               \
    DEFINE_SCANNER(sum_##suffix, Type, narrow(widen(a) + widen(b)))                                \
    DEFINE_SCANNER(prod_##suffix, Type, narrow(widen(a) * widen(b)))

/* A NaN stays. */
#define DEFINE_EXTREME_SCANNERS(suffix, Type, widen)                                               \
    DEFINE_SCANNER(min_##suffix, Type, widen(a) < widen(b) || widen(a) != widen(a) ? a : b)        \
    DEFINE_SCANNER(max_##suffix, Type, widen(a) > widen(b) || widen(a) != widen(a) ? a : b)

#define AS_IT_IS(x) (x)
#define AS_UNSIGNED(x) (1U * (x))

DEFINE_SCANNER(sum_bool, uint8_t, a | b)
DEFINE_SCANNER(prod_bool, uint8_t, (a & b))
DEFINE_SCANNERS(8_bits, uint8_t, AS_IT_IS, AS_UNSIGNED)
DEFINE_SCANNERS(16_bits, uint16_t, AS_IT_IS, AS_UNSIGNED)
DEFINE_SCANNERS(32_bits, uint32_t, AS_IT_IS, AS_IT_IS)
DEFINE_SCANNERS(64_bits, uint64_t, AS_IT_IS, AS_IT_IS)
DEFINE_SCANNERS(float16, uint16_t, float16_from_float, float16_to_float)
DEFINE_SCANNERS(bfloat16, uint16_t, bfloat16_from_float, bfloat16_to_float)
DEFINE_SCANNERS(float32, float, AS_IT_IS, AS_IT_IS)
DEFINE_SCANNERS(float64, double, AS_IT_IS, AS_IT_IS)
DEFINE_SCANNER(sum_complex64, float complex, a + b)
DEFINE_SCANNER(sum_complex128, double complex, a + b)
DEFINE_SCANNER(prod_complex64, float complex, COMPLEX_PRODUCT(a, b))
DEFINE_SCANNER(prod_complex128, double complex, COMPLEX_PRODUCT(a, b))

DEFINE_EXTREME_SCANNERS(int8, int8_t, AS_IT_IS)
DEFINE_EXTREME_SCANNERS(int16, int16_t, AS_IT_IS)
DEFINE_EXTREME_SCANNERS(int32, int32_t, AS_IT_IS)
DEFINE_EXTREME_SCANNERS(int64, int64_t, AS_IT_IS)
DEFINE_EXTREME_SCANNERS(uint8, uint8_t, AS_IT_IS)
DEFINE_EXTREME_SCANNERS(uint16, uint16_t, AS_IT_IS)
DEFINE_EXTREME_SCANNERS(uint32, uint32_t, AS_IT_IS)
DEFINE_EXTREME_SCANNERS(uint64, uint64_t, AS_IT_IS)
DEFINE_EXTREME_SCANNERS(float16, uint16_t, float16_to_float)
DEFINE_EXTREME_SCANNERS(bfloat16, uint16_t, bfloat16_to_float)
DEFINE_EXTREME_SCANNERS(float32, float, AS_IT_IS)
DEFINE_EXTREME_SCANNERS(float64, double, AS_IT_IS)

#define EXTREME_SCANNERS(kind)                                                                     \
    {                                                                                              \
        [DTYPE_BOOL] = kind##_uint8, [DTYPE_INT8] = kind##_int8, [DTYPE_INT16] = kind##_int16,     \
        [DTYPE_INT32] = kind##_int32, [DTYPE_INT64] = kind##_int64, [DTYPE_UINT8] = kind##_uint8,  \
        [DTYPE_UINT16] = kind##_uint16, [DTYPE_UINT32] = kind##_uint32,                            \
        [DTYPE_UINT64] = kind##_uint64, [DTYPE_FLOAT16] = kind##_float16,                          \
        [DTYPE_BFLOAT16] = kind##_bfloat16, [DTYPE_FLOAT32] = kind##_float32,                      \
        [DTYPE_FLOAT64] = kind##_float64                                                           \
    }

#define SCANNERS(kind)                                                                             \
    {                                                                                              \
        [DTYPE_BOOL] = kind##_bool, [DTYPE_INT8] = kind##_8_bits, [DTYPE_INT16] = kind##_16_bits,  \
        [DTYPE_INT32] = kind##_32_bits, [DTYPE_INT64] = kind##_64_bits,                            \
        [DTYPE_UINT8] = kind##_8_bits, [DTYPE_UINT16] = kind##_16_bits,                            \
        [DTYPE_UINT32] = kind##_32_bits, [DTYPE_UINT64] = kind##_64_bits,                          \
        [DTYPE_FLOAT16] = kind##_float16, [DTYPE_BFLOAT16] = kind##_bfloat16,                      \
        [DTYPE_FLOAT32] = kind##_float32, [DTYPE_FLOAT64] = kind##_float64,                        \
        [DTYPE_COMPLEX64] = kind##_complex64, [DTYPE_COMPLEX128] = kind##_complex128               \
    }

KERNELS_DEFINE(ScanKernels, scan_kernels) = {SCANNERS(sum), SCANNERS(prod), EXTREME_SCANNERS(min),
                                             EXTREME_SCANNERS(max)};
