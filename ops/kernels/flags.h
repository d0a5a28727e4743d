/* Between bools and vector masks, for elements of 4 and 8 bytes. In AVX2, compilers narrow and
 * widen one step at a time, which costs several times the comparison or the choice itself. */
#ifndef TSR_OPS_KERNELS_FLAGS_H
#define TSR_OPS_KERNELS_FLAGS_H

#include "ops/kernels/vector.h"

#if VECTOR_BYTES == 32
#include <immintrin.h>
#include <stdint.h>

enum { FLAGS_AT_ONCE = 32 };

static inline __m256i pack_to_bytes(__m256i a, __m256i b, __m256i c, __m256i d) {
    return _mm256_abs_epi8(_mm256_packs_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d)));
}

static inline __m256i pack_pair(const __m256i *masks) {
    return (__m256i)_mm256_shuffle_ps((__m256)masks[0], (__m256)masks[1], 0x88);
}

/* Stores FLAGS_AT_ONCE bools, from `size` vectors whose lanes have that many bytes. */
static inline void store_flags(int size, void *to, const __m256i *masks) {
    if (size == 4) {
        __m256i bytes = pack_to_bytes(masks[0], masks[1], masks[2], masks[3]);
        _mm256_storeu_si256(
            to, _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)));
        return;
    }
    __m256i bytes = pack_to_bytes(pack_pair(masks), pack_pair(masks + 2), pack_pair(masks + 4),
                                  pack_pair(masks + 6));
    __m128i low = _mm256_castsi256_si128(bytes), high = _mm256_extracti128_si256(bytes, 1);
    _mm_storeu_si128(to, _mm_unpacklo_epi16(low, high));
    _mm_storeu_si128((__m128i *)to + 1, _mm_unpackhi_epi16(low, high));
}

/* The lanes of `taken` whose bool is true, and the others from `other`. */
static inline __m256i choose_lanes(int size, const uint8_t *flags, __m256i taken, __m256i other) {
    if (size == 4) {
        __m256i signs = _mm256_slli_epi32(_mm256_cvtepu8_epi32(_mm_loadu_si64(flags)), 31);
        return (__m256i)_mm256_blendv_ps((__m256)other, (__m256)taken, (__m256)signs);
    }
    __m256i signs = _mm256_slli_epi64(_mm256_cvtepu8_epi64(_mm_loadu_si32(flags)), 63);
    return (__m256i)_mm256_blendv_pd((__m256d)other, (__m256d)taken, (__m256d)signs);
}

/* A vector from element `at` on, or with a step of 0 the first element in every lane. */
static inline __m256i load_lanes(int size, const void *block, int64_t at, int step) {
    if (step) return _mm256_loadu_si256((const void *)((const char *)block + at * size));
    return size == 4 ? _mm256_broadcastd_epi32(_mm_loadu_si32(block))
                     : _mm256_broadcastq_epi64(_mm_loadu_si64(block));
}
#endif

#endif
