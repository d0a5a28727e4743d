/* Random123 defines the bits. GCC vectorises its widening multiplications badly, so AVX2 has its
 * own rounds, on four counters at once: each 32-bit word sits in the low half of a 64-bit lane,
 * whose high half the multiplication ignores. */
#include "ops/kernels/philox.h"

#include <Random123/philox.h>

#ifdef __AVX2__
#include <immintrin.h>

typedef uint64_t Lanes __attribute__((vector_size(32)));

static inline Lanes times(Lanes x, uint32_t factor) {
    return (Lanes)_mm256_mul_epu32((__m256i)x, _mm256_set1_epi64x(factor));
}

static inline __m256i joined(Lanes low, Lanes high) {
    return _mm256_blend_epi32((__m256i)low, (__m256i)(high << 32), 0xaa);
}

static inline void fill_four(uint64_t key, uint64_t low, uint64_t high, uint64_t *words) {
    /* In this order, the unpacking below puts the counters' words in sequence. */
    Lanes a = low + (Lanes){0, 2, 1, 3}, b = a >> 32, c = high + (Lanes){0}, d = c >> 32;
#pragma GCC unroll 10
    for (uint64_t round = 0; round < 10; round++) {
        Lanes first = times(a, PHILOX_M4x32_0), second = times(c, PHILOX_M4x32_1);
        a = (second >> 32) ^ b ^ (key + round * PHILOX_W32_0);
        c = (first >> 32) ^ d ^ ((key >> 32) + round * PHILOX_W32_1);
        b = second;
        d = first;
    }
    _mm256_storeu_si256((__m256i *)words, _mm256_unpacklo_epi64(joined(a, b), joined(c, d)));
    _mm256_storeu_si256((__m256i *)words + 1, _mm256_unpackhi_epi64(joined(a, b), joined(c, d)));
}
#endif

static inline void fill_one(uint64_t key, uint64_t low, uint64_t high, uint64_t *words) {
    philox4x32_ctr_t counter = {{low, low >> 32, high, high >> 32}};
    philox4x32_ctr_t bits = philox4x32(counter, ((philox4x32_key_t){{key, key >> 32}}));
    words[0] = bits.v[0] | (uint64_t)bits.v[1] << 32;
    words[1] = bits.v[2] | (uint64_t)bits.v[3] << 32;
}

static void fill(uint64_t key, uint64_t low, uint64_t high, int64_t count, uint64_t *words) {
    int64_t i = 0;
#ifdef __AVX2__
    for (; i + 4 <= count; i += 4) fill_four(key, low + i, high, words + 2 * i);
#endif
    for (; i < count; i++) fill_one(key, low + i, high, words + 2 * i);
}

KERNELS_DEFINE(PhiloxKernels, philox_kernels) = {fill};
