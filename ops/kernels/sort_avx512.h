/* The steps of sorting in AVX-512, which sort_lanes.h describes. */
#ifndef TSR_OPS_KERNELS_SORT_AVX512_H
#define TSR_OPS_KERNELS_SORT_AVX512_H

#include "ops/kernels/sort_lanes.h"

#if KEY_BITS == 32
#define ON_KEYS(name) _mm512_##name##_epi32

SPECIALISED void place(Gap *gap, Vector keys, Key pivot) {
    __mmask16 is_high = _mm512_cmpgt_epi32_mask((__m512i)keys, _mm512_set1_epi32(pivot));
    int64_t highs = __builtin_popcountll(is_high);
    _mm512_storeu_si512(gap->low,
                        _mm512_maskz_compress_epi32(_knot_mask16(is_high), (__m512i)keys));
    gap->low += LANES - highs;
    gap->high -= highs;
    _mm512_mask_storeu_epi32(gap->high, (__mmask16)_bzhi_u32(~0U, (unsigned)highs),
                             _mm512_maskz_compress_epi32(is_high, (__m512i)keys));
}
#else
#define ON_KEYS(name) _mm512_##name##_epi64

SPECIALISED void place(Gap *gap, Vector keys, Key pivot) {
    unsigned pattern = _mm512_cmpgt_epi64_mask((__m512i)keys, _mm512_set1_epi64(pivot));
    __m512i order = _mm512_srlv_epi64(_mm512_set1_epi32((int)high_last[pattern]),
                                      (__m512i)(lane_numbers() * 4));
    Vector moved = (Vector)_mm512_permutexvar_epi64(order, (__m512i)keys);
    *(Vector *)gap->low = moved;
    *(Vector *)(gap->high - LANES) = moved;
    int64_t highs = __builtin_popcountll(pattern);
    gap->low += LANES - highs;
    gap->high -= highs;
}
#endif

/* The higher key is found as a ^ b ^ low, which more ports can compute than a maximum. */
SPECIALISED void order_pair(Vector *low, Vector *high) {
    __m512i a = (__m512i)*low, b = (__m512i)*high, lower = ON_KEYS(min)(a, b);
    *low = (Vector)lower;
    *high = (Vector)_mm512_ternarylogic_epi64(a, b, lower, 0x96);
}

SPECIALISED Vector flip_lanes(Vector keys, int flip) {
    return flip ? (Vector)ON_KEYS(permutexvar)((__m512i)(lane_numbers() ^ flip), (__m512i)keys)
                : keys;
}

SPECIALISED Vector blend_lanes(Vector clear, Vector set, int bit) {
    if (!bit) return clear;
    unsigned lanes = bit == 1 ? 0xaaaa : bit == 2 ? 0xcccc : bit == 4 ? 0xf0f0 : 0xff00;
    return (Vector)ON_KEYS(mask_blend)(lanes, (__m512i)clear, (__m512i)set);
}

SPECIALISED void interleave(Vector a, Vector b, Vector pair[2]) {
    Vector order = (lane_numbers() >> 1) + (lane_numbers() & 1) * (Key)LANES;
    pair[0] = (Vector)ON_KEYS(permutex2var)((__m512i)a, (__m512i)order, (__m512i)b);
    pair[1] = (Vector)ON_KEYS(permutex2var)((__m512i)a, (__m512i)(order + LANES / 2), (__m512i)b);
}

SPECIALISED unsigned lanes_inside(int64_t start, int64_t count) {
    return _bzhi_u32(~0U, (unsigned)min_int(max_int(count - start, 0), LANES));
}

SPECIALISED Vector load_padded(const Key *keys, int64_t start, int64_t count) {
    return (Vector)ON_KEYS(mask_loadu)(ON_KEYS(set1)(KEY_MAX), lanes_inside(start, count),
                                       keys + start);
}

SPECIALISED void store_rows(Key *keys, int64_t count, const Vector *rows, int height) {
    UNROLLED for (int i = 0; i < height; i++)
        ON_KEYS(mask_storeu)(keys + i * LANES, lanes_inside(i * LANES, count), (__m512i)rows[i]);
}

#endif
