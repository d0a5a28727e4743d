/* The partition and the small sort in plain C. Both move every key whatever it compares to, since a
 * mispredicted branch costs more than the moves. */
#ifndef TSR_OPS_KERNELS_SORT_PORTABLE_H
#define TSR_OPS_KERNELS_SORT_PORTABLE_H

#include "ops/kernels/sort_key.h"

enum { SMALL_SORT = 16 };

/* Moves the keys up to the pivot to the front, and returns how many they are. */
static inline int64_t partition(Key *keys, int64_t count, Key pivot) {
    int64_t lower = 0;
    for (int64_t i = 0; i < count; i++) {
        Key key = keys[i];
        keys[i] = keys[lower];
        keys[lower] = key;
        lower += key <= pivot;
    }
    return lower;
}

static inline void sort_small(Key *keys, int64_t count) {
    sort_by_insertion(keys, count);
}

#endif
