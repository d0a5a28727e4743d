/* The partition and the small sort in AVX2.
 *
 * The partition shuffles each vector so that its low keys come first, and stores it at both ends:
 * the low keys stay at one and the high keys at the other. Setting a few vectors aside at the start
 * makes the room for that in place.
 *
 * The small sort is a bitonic network. Keys are numbered down the columns of a matrix whose rows
 * are vectors, so that most comparisons are between whole vectors and need no shuffle. */
#ifndef TSR_OPS_KERNELS_SORT_AVX2_H
#define TSR_OPS_KERNELS_SORT_AVX2_H

#include "ops/kernels/sort_key.h"

#include <immintrin.h>
#include <string.h>

#define NETWORK_INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 32")

typedef Key Vector __attribute__((vector_size(32), aligned(sizeof(Key)), may_alias));

enum { LANES = 32 / sizeof(Key), WORDS_PER_KEY = 8 / LANES, MOST_ROWS = 16 };
enum { SMALL_SORT = MOST_ROWS * LANES, GROUP = 8, GROUP_KEYS = GROUP * LANES };

NETWORK_INLINE Vector load(const Key *keys) {
    return *(const Vector *)keys;
}

NETWORK_INLINE Vector lane_numbers(void) {
    Vector numbers;
    UNROLLED for (int i = 0; i < LANES; i++) numbers[i] = i;
    return numbers;
}

/* ---- The partition ---- */

/* For each pattern of high 32-bit words, the order that puts them last, in four bits a word. */
#define HIGH_BEFORE(m, i) __builtin_popcount((m) & ((1 << (i)) - 1))
#define GOES_TO(m, i)                                                                              \
    (((m) >> (i)) & 1 ? 7 - __builtin_popcount((m) >> (i) >> 1) : (i)-HIGH_BEFORE(m, i))
#define MOVE(m, i) ((uint32_t)(i) << 4 * GOES_TO(m, i))
#define ORDER(m)                                                                                   \
    (MOVE(m, 1) | MOVE(m, 2) | MOVE(m, 3) | MOVE(m, 4) | MOVE(m, 5) | MOVE(m, 6) | MOVE(m, 7))
#define ORDERS_4(m) ORDER(m), ORDER((m) + 1), ORDER((m) + 2), ORDER((m) + 3)
#define ORDERS_16(m) ORDERS_4(m), ORDERS_4((m) + 4), ORDERS_4((m) + 8), ORDERS_4((m) + 12)
#define ORDERS_64(m) ORDERS_16(m), ORDERS_16((m) + 16), ORDERS_16((m) + 32), ORDERS_16((m) + 48)
static const uint32_t high_last[256] = {ORDERS_64(0), ORDERS_64(64), ORDERS_64(128),
                                        ORDERS_64(192)};

/* The gap between the low and the high keys that have been placed, in 32-bit words. */
typedef struct {
    int32_t *low, *high;
} Gap;

NETWORK_INLINE void place(Gap *gap, Vector keys, Key pivot) {
    unsigned pattern = (unsigned)_mm256_movemask_ps((__m256)(keys > pivot));
    __m256i order = _mm256_srlv_epi32(_mm256_set1_epi32((int)high_last[pattern]),
                                      _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    __m256i moved = _mm256_permutevar8x32_epi32((__m256i)keys, order);
    _mm256_storeu_si256((void *)gap->low, moved);
    _mm256_storeu_si256((void *)(gap->high - 8), moved);
    int64_t high_words = __builtin_popcountll(pattern);
    gap->low += 8 - high_words;
    gap->high -= high_words;
}

NETWORK_INLINE void place_one(Gap *gap, Key key, Key pivot) {
    *(Key *)gap->low = ((Key *)gap->high)[-1] = key;
    gap->low += (key <= pivot) * WORDS_PER_KEY;
    gap->high -= (key > pivot) * WORDS_PER_KEY;
}

/* Moves the keys up to the pivot to the front, and returns how many they are. There must be more
 * than SMALL_SORT. */
static inline int64_t partition(Key *keys, int64_t count, Key pivot) {
    Key aside[3 * GROUP_KEYS];
    const int64_t odd = count % GROUP_KEYS;
    memcpy(aside, keys + count - GROUP_KEYS, sizeof(Key) * GROUP_KEYS);
    memcpy(aside + GROUP_KEYS, keys, sizeof(Key) * 2 * GROUP_KEYS);
    Gap gap = {(int32_t *)keys, (int32_t *)(keys + count)};
    const Key *front = keys + GROUP_KEYS + odd, *back = keys + count - GROUP_KEYS;
    while (front < back) {
        /* Reading from the end with less room leaves both with room for a group. */
        int64_t from_front = -(int64_t)(front - (Key *)gap.low < GROUP_KEYS) & GROUP_KEYS;
        const Key *next = from_front ? front : back - GROUP_KEYS;
        front += from_front;
        back -= GROUP_KEYS - from_front;
        Vector group[GROUP];
        UNROLLED for (int i = 0; i < GROUP; i++) group[i] = load(next + i * LANES);
        UNROLLED for (int i = 0; i < GROUP; i++) place(&gap, group[i], pivot);
    }
    int64_t left = 2 * GROUP_KEYS + odd;
    for (; left % LANES; left--) place_one(&gap, aside[left - 1], pivot);
    for (; left; left -= LANES) place(&gap, load(aside + left - LANES), pivot);
    return (Key *)gap.low - keys;
}

/* ---- The small sort ---- */

NETWORK_INLINE void order_pair(Vector *low, Vector *high) {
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

/* Lane i gets lane i ^ flip. */
NETWORK_INLINE Vector flip_lanes(Vector keys, int flip) {
    __m256i words = (__m256i)keys;
    switch (flip * WORDS_PER_KEY % 4) {
    case 1: words = _mm256_shuffle_epi32(words, 0xb1); break;
    case 2: words = _mm256_shuffle_epi32(words, 0x4e); break;
    case 3: words = _mm256_shuffle_epi32(words, 0x1b); break;
    }
    return (Vector)(flip >= LANES / 2 ? _mm256_permute2x128_si256(words, words, 1) : words);
}

/* Takes `set` in the lanes whose number has that bit. */
NETWORK_INLINE Vector blend_lanes(Vector clear, Vector set, int bit) {
    switch (bit * WORDS_PER_KEY) {
    case 1: return (Vector)_mm256_blend_epi32((__m256i)clear, (__m256i)set, 0xaa);
    case 2: return (Vector)_mm256_blend_epi32((__m256i)clear, (__m256i)set, 0xcc);
    case 4: return (Vector)_mm256_blend_epi32((__m256i)clear, (__m256i)set, 0xf0);
    default: return clear;
    }
}

/* Orders each key with the one whose number differs from its own by `flip`, whose top bit is `bit`.
 */
NETWORK_INLINE void compare_all(Vector *rows, int height, int flip, int bit) {
    UNROLLED for (int row = 0; row < height; row++) {
        int other = row ^ (flip % height), lane_flip = flip / height, lane_bit = bit / height;
        if (other < row) continue;
        Vector low = rows[row], high = flip_lanes(rows[other], lane_flip);
        order_pair(&low, &high);
        rows[other] = flip_lanes(blend_lanes(high, low, lane_bit), lane_flip);
        rows[row] = blend_lanes(low, high, lane_bit);
    }
}

/* Transposes a square of keys by swapping ever smaller blocks across its diagonal. */
NETWORK_INLINE void transpose(Vector *rows) {
    UNROLLED for (int level = 0; level < __builtin_ctz(LANES); level++) {
        const int bit = 1 << level;
        UNROLLED for (int row = 0; row < LANES; row++) {
            if (row & bit) continue;
            Vector upper = rows[row], lower = rows[row + bit];
            rows[row] = blend_lanes(upper, flip_lanes(lower, bit), bit);
            rows[row + bit] = blend_lanes(flip_lanes(upper, bit), lower, bit);
        }
    }
}

/* The keys from `start`, filled up with the highest. */
NETWORK_INLINE Vector load_padded(const Key *keys, int64_t start, int64_t count) {
    Vector is_inside = lane_numbers() < (Key)(count - start);
    Vector inside = (Vector)_mm256_maskload_epi32((const int *)(keys + start), (__m256i)is_inside);
    return inside | (~is_inside & KEY_MAX);
}

NETWORK_INLINE void sort_in_rows(Key *keys, int64_t count, int height) {
    Vector rows[MOST_ROWS], sorted[MOST_ROWS];
    UNROLLED for (int row = 0; row < height; row++) rows[row] =
        load_padded(keys, row * LANES, count);
    const int stages = __builtin_ctz(height * LANES);
    UNROLLED for (int stage = 0; stage < stages; stage++) {
        compare_all(rows, height, (2 << stage) - 1, 1 << stage);
        UNROLLED for (int step = stages - 2; step >= 0; step--) {
            if (step < stage) compare_all(rows, height, 1 << step, 1 << step);
        }
    }
    const int squares = height / LANES;
    UNROLLED for (int square = 0; square < squares; square++) {
        transpose(rows + square * LANES);
        UNROLLED for (int i = 0; i < LANES; i++) sorted[i * squares + square] =
            rows[square * LANES + i];
    }
    memcpy(keys, sorted, count * sizeof(Key));
}

static __attribute__((noinline)) void sort_small(Key *keys, int64_t count) {
    if (LANES == 4 && count <= 4 * LANES) {
        sort_in_rows(keys, count, 4);
    } else if (count <= 8 * LANES) {
        sort_in_rows(keys, count, 8);
    } else {
        sort_in_rows(keys, count, MOST_ROWS);
    }
}

#endif
