/* The kernels of reductions. A reducer turns elements of one dtype into totals, and joins totals.
 * A dtype without a reducer of its own is widened by the plan on the way in. */
#ifndef TSR_OPS_KERNELS_REDUCE_H
#define TSR_OPS_KERNELS_REDUCE_H

#include "ops/base/dtype.h"
#include "ops/base/simd.h"

/* How freely a reducer's elements may be regrouped without changing its result. */
typedef enum {
    GROUP_FREELY,   /* Exact and commutative. */
    GROUP_IN_ORDER, /* Exact, but the earlier of two equal elements wins. */
    GROUP_PAIRWISE, /* Rounds, so the groups are fixed by the elements' positions. */
    GROUP_NEVER     /* One chain from first to last. */
} Grouping;

/* The pairwise order. Each leaf of LEAF elements is dealt out to LANES running totals, which are
 * joined as a balanced tree; what does not fill a round of lanes is then added in order. Leaves are
 * joined by splitting their count at the largest power of two below it. */
enum { REDUCE_LANES = 8, REDUCE_LEAF = 128, REDUCE_RUN = 4 * REDUCE_LEAF, MAX_TOTAL_SIZE = 24 };

/* Elements that need no computing come in longer runs. */
enum { REDUCE_LONG_RUN = 16 * REDUCE_RUN };

/* `count` rows that lie end to end: each of `length`, or as `offsets` has it unless that is NULL.
 */
typedef struct {
    int64_t count, length;
    const int64_t *offsets;
} Rows;

/* `first` is the position of x's first element or row along the reduced axes. */
typedef struct {
    DType total_dtype; /* A total starts with its result, in this dtype. */
    int total_size;
    Grouping grouping;
    /* One total for each row. None is longer than REDUCE_LONG_RUN. */
    void (*rows)(void *totals, const void *x, const Rows *rows, int64_t first);
    /* Sets `width` totals to the identity. */
    void (*clear)(void *totals, int64_t width);
    /* Takes `height` rows of x, `stride` elements apart, into `width` totals, one after the other.
     */
    void (*fold)(void *totals, const void *x, int64_t height, int64_t width, int64_t stride,
                 int64_t first);
    /* Joins `height` rows of totals, in the order of leaves, into the first row. */
    void (*merge)(void *totals, int64_t height, int64_t width);
} Reducer;

typedef const Reducer *ReducerOfDType[DTYPE_COUNT];

typedef struct {
    ReducerOfDType sum, prod, any, all;
    const Reducer *squares; /* The sum of float64, each times itself. */
} TotalKernels;

typedef struct {
    ReducerOfDType min, max, argmin, argmax;
} ExtremeKernels;

KERNELS_DECLARE(TotalKernels, total_kernels)
KERNELS_DECLARE(ExtremeKernels, extreme_kernels)

#endif
