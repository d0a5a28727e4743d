/* The school formula for a complex product. It vectorises, where C's own product calls a library
 * function to rescue infinities, and it has the same bits at every instruction set. */
#ifndef TSR_OPS_KERNELS_COMPLEX_PRODUCT_H
#define TSR_OPS_KERNELS_COMPLEX_PRODUCT_H

#include "ops/kernels/vector.h"

#include <stdint.h>

/* GCC 12 fuses a difference of products that stands beside a sum of them, even with contraction
 * off. It cannot see a difference in the sum with a number whose sign bit was flipped. */
#define DEFINE_COMPLEX_PRODUCT(Real, Bits)                                                         \
    SPECIALISED Real _Complex Real##_complex_product(Real _Complex a, Real _Complex b) {           \
        union {                                                                                    \
            Real real;                                                                             \
            Bits bits;                                                                             \
        } opposite = {__imag__ a};                                                                 \
        opposite.bits ^= (Bits)1 << (8 * sizeof(Bits) - 1);                                        \
        return __builtin_complex(__real__ a * __real__ b + opposite.real * __imag__ b,             \
                                 __real__ a * __imag__ b + __imag__ a * __real__ b);               \
    }

DEFINE_COMPLEX_PRODUCT(float, uint32_t)
DEFINE_COMPLEX_PRODUCT(double, uint64_t)

#define COMPLEX_PRODUCT(a, b)                                                                      \
    _Generic(a, float _Complex : float_complex_product, default : double_complex_product)(a, b)

#ifdef __AVX2__
#include <immintrin.h>

SPECIALISED __m256d repeated(int size, const void *number) {
    return (__m256d)(size == 8 ? _mm256_broadcastq_epi64(_mm_loadl_epi64(number))
                               : _mm256_broadcastsi128_si256(_mm_loadu_si128(number)));
}

/* The same sums on whole vectors, whose parts compilers would first take apart. A step of 0 is for
 * an operand that is one number. Returns how many elements of `size` bytes it has done. */
SPECIALISED int64_t multiply_vectors(int size, void *out, const void *a, int a_step, const void *b,
                                     int b_step, int64_t count) {
    const int64_t lanes = 32 / size;
    if (count < lanes) return 0;
    const __m256d one_a = repeated(size, a), one_b = repeated(size, b);
    for (int64_t at = 0; at < count / lanes * 4; at += 4) {
        __m256d x = a_step ? _mm256_loadu_pd((const double *)a + at) : one_a;
        __m256d y = b_step ? _mm256_loadu_pd((const double *)b + at) : one_b;
        if (size == 8) {
            const __m256 signs = (__m256)_mm256_set1_epi64x(INT64_C(1) << 31);
            x = (__m256d)(_mm256_moveldup_ps((__m256)x) * (__m256)y +
                          _mm256_xor_ps(_mm256_movehdup_ps((__m256)x), signs) *
                              _mm256_permute_ps((__m256)y, 0xb1));
        } else {
            const __m256d signs = {-0.0, 0.0, -0.0, 0.0};
            x = _mm256_movedup_pd(x) * y +
                _mm256_xor_pd(_mm256_permute_pd(x, 0xf), signs) * _mm256_permute_pd(y, 0x5);
        }
        _mm256_storeu_pd((double *)out + at, x);
    }
    return count / lanes * lanes;
}
#else
#define multiply_vectors(...) 0
#endif

#endif
