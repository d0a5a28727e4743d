/* The steps of sorting in AVX2, which sort_lanes.h describes. Shuffles work on 32-bit words. */
#ifndef TSR_OPS_KERNELS_SORT_AVX2_H
#define TSR_OPS_KERNELS_SORT_AVX2_H

#include "ops/kernels/sort_lanes.h"

#include <string.h>

enum { WORDS_PER_KEY = 8 / LANES };

SPECIALISED void place(Gap *gap, Vector keys, Key pivot) {
    unsigned pattern = (unsigned)_mm256_movemask_ps((__m256)(keys > pivot));
    __m256i order = _mm256_srlv_epi32(_mm256_set1_epi32((int)high_last[pattern]),
                                      _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    Vector moved = (Vector)_mm256_permutevar8x32_epi32((__m256i)keys, order);
    *(Vector *)gap->low = moved;
    *(Vector *)(gap->high - LANES) = moved;
    int64_t high_words = __builtin_popcountll(pattern);
    gap->low = (Key *)((int32_t *)gap->low + 8 - high_words);
    gap->high = (Key *)((int32_t *)gap->high - high_words);
}

SPECIALISED void order_pair(Vector *low, Vector *high) {
#if KEY_BITS == 32
    __m256i a = (__m256i)*low, b = (__m256i)*high;
    *low = (Vector)_mm256_min_epi32(a, b);
    *high = (Vector)_mm256_max_epi32(a, b);
#else
    __m256d a = (__m256d)*low, b = (__m256d)*high, swap = (__m256d)(*low > *high);
    *low = (Vector)_mm256_blendv_pd(a, b, swap);
    *high = (Vector)_mm256_blendv_pd(b, a, swap);
#endif
}

SPECIALISED Vector flip_lanes(Vector keys, int flip) {
    __m256i words = (__m256i)keys;
    switch (flip * WORDS_PER_KEY % 4) {
    case 1: words = _mm256_shuffle_epi32(words, 0xb1); break;
    case 2: words = _mm256_shuffle_epi32(words, 0x4e); break;
    case 3: words = _mm256_shuffle_epi32(words, 0x1b); break;
    }
    return (Vector)(flip >= LANES / 2 ? _mm256_permute2x128_si256(words, words, 1) : words);
}

SPECIALISED Vector blend_lanes(Vector clear, Vector set, int bit) {
    switch (bit * WORDS_PER_KEY) {
    case 1: return (Vector)_mm256_blend_epi32((__m256i)clear, (__m256i)set, 0xaa);
    case 2: return (Vector)_mm256_blend_epi32((__m256i)clear, (__m256i)set, 0xcc);
    case 4: return (Vector)_mm256_blend_epi32((__m256i)clear, (__m256i)set, 0xf0);
    default: return clear;
    }
}

SPECIALISED void interleave(Vector a, Vector b, Vector pair[2]) {
    __m256i x = (__m256i)a, y = (__m256i)b;
    __m256i low = KEY_BITS == 32 ? _mm256_unpacklo_epi32(x, y) : _mm256_unpacklo_epi64(x, y);
    __m256i high = KEY_BITS == 32 ? _mm256_unpackhi_epi32(x, y) : _mm256_unpackhi_epi64(x, y);
    pair[0] = (Vector)_mm256_permute2x128_si256(low, high, 0x20);
    pair[1] = (Vector)_mm256_permute2x128_si256(low, high, 0x31);
}

SPECIALISED Vector load_padded(const Key *keys, int64_t start, int64_t count) {
    Vector is_inside = lane_numbers() < (Key)(count - start);
    Vector inside = (Vector)_mm256_maskload_epi32((const int *)(keys + start), (__m256i)is_inside);
    return inside | (~is_inside & KEY_MAX);
}

/* A masked store is slow on some processors. */
SPECIALISED void store_rows(Key *keys, int64_t count, const Vector *rows, int height) {
    Vector spilled[MOST_ROWS];
    UNROLLED for (int i = 0; i < height; i++) spilled[i] = rows[i];
    memcpy(keys, spilled, count * sizeof(Key));
}

#endif
