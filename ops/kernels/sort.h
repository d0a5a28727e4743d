/* The kernels of sorting. They sort signed integers of 32 or 64 bits, called keys, to which every
 * other number maps in a way that keeps its order. */
#ifndef TSR_OPS_KERNELS_SORT_H
#define TSR_OPS_KERNELS_SORT_H

#include "ops/base/dtype.h"
#include "ops/base/simd.h"

/* Positions along the sorted axis, ascending. Those past its end have no effect. */
typedef struct {
    const int64_t *positions; /* NULL stands for all. */
    int64_t count;
} Ranks;

/* Keys that are where they belong as a group, but not yet among themselves. */
typedef struct {
    int64_t start, count;
    int64_t low, high; /* Bounds on their values, both included. */
    int patience;      /* Splits left before sampled pivots are taken to be unlucky. */
    Ranks ranks;       /* Those that lie in this span. */
} KeySpan;

static inline bool key_span_is_done(const KeySpan *span) {
    return span->count < 2 || span->low == span->high ||
           (span->ranks.positions && !span->ranks.count);
}

typedef struct {
    int key_size;
    /* Between numbers of the key's size and keys; `to` may be `from`. A NaN loses its sign. */
    void (*encode)(void *to, const void *from, int64_t count, DTypeKind kind, bool descending);
    void (*decode)(void *keys, int64_t count, DTypeKind kind, bool descending);
    /* One step of quicksort, for a span of more than SORT_LEAST_SPLIT keys that is not done. */
    void (*split)(void *keys, const KeySpan *span, KeySpan halves[2]);
    void (*sort)(void *keys, KeySpan span);
} SortKernels;

enum { SORT_LEAST_SPLIT = 256 };

KERNELS_DECLARE(SortKernels, sort32_kernels)
KERNELS_DECLARE(SortKernels, sort64_kernels)

#endif
