/* The partition and the small sort, on the vectors of sort_avx2.h or sort_avx512.h.
 *
 * The partition stores each vector's low keys at one end and its high keys at the other. Setting a
 * few vectors aside at the start makes the room for that in place.
 *
 * The small sort is a bitonic network. Keys are numbered down the columns of a matrix whose rows
 * are vectors, so that most comparisons are between whole vectors and need no shuffle. */
#ifndef TSR_OPS_KERNELS_SORT_VECTOR_H
#define TSR_OPS_KERNELS_SORT_VECTOR_H

#ifdef __AVX512F__
#include "ops/kernels/sort_avx512.h"
#else
#include "ops/kernels/sort_avx2.h"
#endif

#include <string.h>

enum { GROUP = 4, GROUP_KEYS = GROUP * LANES, PREFETCHED_GROUPS = 2048 / (GROUP * VECTOR_BYTES) };

/* ---- The partition ---- */

SPECIALISED void place_one(Gap *gap, Key key, Key pivot) {
    gap->low[0] = gap->high[-1] = key;
    gap->low += key <= pivot;
    gap->high -= key > pivot;
}

/* Moves the keys up to the pivot to the front, and returns how many they are. There must be more
 * than SMALL_SORT. */
static inline int64_t partition(Key *keys, int64_t count, Key pivot) {
    Key aside[2 * GROUP_KEYS];
    Vector held[GROUP], group[GROUP];
    int64_t left = GROUP_KEYS + count % GROUP_KEYS;
    memcpy(aside, keys, sizeof aside);
    Gap gap = {keys, keys + count};
    const Key *front = keys + left, *back = keys + count - GROUP_KEYS;
    UNROLLED for (int i = 0; i < GROUP; i++) held[i] = ((const Vector *)back)[i];
    while (front < back) {
        /* Reading from the end with less room leaves both with room for a group. What is read waits
         * a turn, so that the next choice of end need not wait for it. */
        int64_t from_front = -(int64_t)(front - gap.low < GROUP_KEYS) & GROUP_KEYS;
        const Key *next = from_front ? front : back - GROUP_KEYS;
        const Key *later = next + (2 * from_front - GROUP_KEYS) * PREFETCHED_GROUPS;
        front += from_front;
        back -= GROUP_KEYS - from_front;
        UNROLLED for (int i = 0; i < GROUP; i++) group[i] = ((const Vector *)next)[i];
        UNROLLED for (int i = 0; i < GROUP; i++) {
            if (i * sizeof(Vector) % 64 == 0) __builtin_prefetch(later + i * LANES);
            place(&gap, held[i], pivot);
            held[i] = group[i];
        }
    }
    UNROLLED for (int i = 0; i < GROUP; i++) place(&gap, held[i], pivot);
    for (; left % LANES; left--) place_one(&gap, aside[left - 1], pivot);
    for (; left; left -= LANES) place(&gap, *(const Vector *)(aside + left - LANES), pivot);
    return gap.low - keys;
}

/* ---- The small sort ---- */

/* Orders each key with the one whose number differs from its own by `flip`, whose top bit is `bit`.
 */
SPECIALISED void compare_all(Vector *rows, int height, int flip, int bit) {
    UNROLLED for (int row = 0; row < height; row++) {
        int other = row ^ (flip % height), lane_flip = flip / height, lane_bit = bit / height;
        if (other < row) continue;
        Vector low = rows[row], high = flip_lanes(rows[other], lane_flip);
        order_pair(&low, &high);
        rows[other] = flip_lanes(blend_lanes(high, low, lane_bit), lane_flip);
        rows[row] = blend_lanes(low, high, lane_bit);
    }
}

/* Interleaving the first half of n rows with the second, log2(n) times, lays the columns out one
 * after the other. */
SPECIALISED void transpose(Vector *rows, int height) {
    int half = height / 2;
    UNROLLED for (int turn = 0; turn < __builtin_ctz(height); turn++) {
        Vector old[MOST_ROWS];
        UNROLLED for (int i = 0; i < height; i++) old[i] = rows[i];
        UNROLLED for (int i = 0; i < half; i++) interleave(old[i], old[i + half], &rows[2 * i]);
    }
}

SPECIALISED void sort_in_rows(Key *keys, int64_t count, int height) {
    Vector rows[MOST_ROWS];
    UNROLLED for (int i = 0; i < height; i++) rows[i] = load_padded(keys, i * LANES, count);
    const int stages = __builtin_ctz(height * LANES);
    UNROLLED for (int stage = 0; stage < stages; stage++) {
        compare_all(rows, height, (2 << stage) - 1, 1 << stage);
        UNROLLED for (int step = stages - 2; step >= 0; step--) {
            if (step < stage) compare_all(rows, height, 1 << step, 1 << step);
        }
    }
    transpose(rows, height);
    store_rows(keys, count, rows, height);
}

static __attribute__((noinline)) void sort_small(Key *keys, int64_t count) {
    if (count <= 4) {
        sort_by_insertion(keys, count);
    } else if (count <= 2 * LANES) {
        sort_in_rows(keys, count, 2);
    } else if (count <= 4 * LANES) {
        sort_in_rows(keys, count, 4);
    } else if (count <= 8 * LANES) {
        sort_in_rows(keys, count, 8);
    } else {
        sort_in_rows(keys, count, MOST_ROWS);
    }
}

#endif
