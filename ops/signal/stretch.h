/* One thread's share of a rolling statistic. Private to ops/signal/. */
#ifndef TSR_OPS_SIGNAL_STRETCH_H
#define TSR_OPS_SIGNAL_STRETCH_H

#include "ops/signal/rolling.h"

/* out[i] is the statistic of in[i] to in[i + window - 1], for each i below `count`. */
typedef struct {
    double *out;
    const double *in;
    int64_t count, window;
    const Rolling *rolling;
    void *scratch; /* Of the size that the function for its kind gives. */
} Stretch;

/* All kinds but the quantile (rolling_totals.c). */
int64_t totals_scratch_bytes(int64_t window);
void roll_totals(const Stretch *stretch);

/* rolling_quantile.c */
enum { MAX_QUANTILE_WINDOW = 1 << 30 };
int64_t quantile_scratch_bytes(int64_t window);
void roll_quantile(const Stretch *stretch);

#endif
