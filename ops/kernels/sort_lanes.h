/* What sort_avx2.h and sort_avx512.h share. Each defines these on a Vector of keys:
 *
 *     place        stores the keys up to the pivot at the gap's low end and the others at its high
 *                  end. It may scribble on a vector's room at each end
 *     order_pair   leaves each lane's lower key in one vector and its higher key in the other
 *     flip_lanes   gives lane i the key of lane i ^ flip
 *     blend_lanes  takes `set` in the lanes whose number has that bit
 *     interleave   takes lanes from two vectors in turn
 *     load_padded  gives the keys from `start`, filled up with the highest
 *     store_rows   stores the first `count` keys of several vectors */
#ifndef TSR_OPS_KERNELS_SORT_LANES_H
#define TSR_OPS_KERNELS_SORT_LANES_H

#include "ops/kernels/sort_key.h"
#include "ops/kernels/vector.h"

#include <immintrin.h>

typedef Key Vector __attribute__((vector_size(VECTOR_BYTES), aligned(sizeof(Key)), may_alias));

enum { LANES = VECTOR_BYTES / sizeof(Key), MOST_ROWS = 16, SMALL_SORT = MOST_ROWS * LANES };

/* What lies between the low and the high keys that have been placed. */
typedef struct {
    Key *low, *high;
} Gap;

SPECIALISED Vector lane_numbers(void) {
    Vector numbers = {0};
    UNROLLED for (int i = 0; i < LANES; i++) numbers[i] = i;
    return numbers;
}

/* For each pattern of high lanes among eight, the order that puts them last, in four bits a lane.
 */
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

#endif
