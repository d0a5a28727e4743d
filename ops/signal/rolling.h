/* A statistic of the window around each step. NaN is a gap, and is left out. */
#ifndef TSR_OPS_SIGNAL_ROLLING_H
#define TSR_OPS_SIGNAL_ROLLING_H

#include "ops/tensor.h"

typedef enum {
    ROLLING_SUM,
    ROLLING_MEAN,
    ROLLING_MIN,
    ROLLING_MAX,
    ROLLING_VARIANCE,
    ROLLING_DEVIATION,
    ROLLING_QUANTILE,
    ROLLING_KIND_COUNT
} RollingKind;

typedef struct {
    RollingKind kind;
    int64_t before, after; /* How many steps the window reaches to each side. */
    int64_t least;         /* A window with fewer numbers gives NaN. */
    double parameter;      /* The variance's ddof, or the quantile's fraction, from 0 to 1. */
} Rolling;

/* Along time, for a real sequence or batch. The result is float64, and has x's shape. */
Tensor *sequence_rolling(Context *ctx, Tensor *x, Rolling rolling);

#endif
