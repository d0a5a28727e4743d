/* How far two runs of floats are apart, in one pass. All of it is computed in float64. */
#ifndef TSR_OPS_KERNELS_GAPS_H
#define TSR_OPS_KERNELS_GAPS_H

#include "ops/base/simd.h"

/* As in isclose: a and b agree if |a - b| <= absolute + relative * |b|. NaN agrees with NaN. */
typedef struct {
    double relative, absolute;
} Tolerance;

/* Over the places where both are finite: the sums of (a - b)², a², b² and a * b. */
typedef struct {
    double gaps, a, b, products;
} Squares;

/* A gap is |a - b|, but 0 for equal infinities and for two NaNs, and infinity where only one is
 * NaN. An infinite gap never agrees. */
typedef struct {
    int64_t disagreeing;
    double largest, largest_excess; /* The second is among those that disagree. */
    Squares squares;
} Gaps;

typedef struct {
    Gaps (*float32)(const void *a, const void *b, int64_t count, Tolerance tolerance);
    Gaps (*float64)(const void *a, const void *b, int64_t count, Tolerance tolerance);
} GapKernels;

KERNELS_DECLARE(GapKernels, gap_kernels)

#endif
