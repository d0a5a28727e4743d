/* The loops under find_peaks, with SciPy's definitions. x is a contiguous float64 vector, and
 * `peaks` a contiguous int64 vector of rising positions in it. */
#ifndef TSR_OPS_SIGNAL_PEAKS_H
#define TSR_OPS_SIGNAL_PEAKS_H

#include "ops/tensor.h"

/* One bool for each peak: whether it stays once each, taken from the end of `order`, has removed
 * those nearer than `distance`. */
Tensor *peaks_spaced(Context *ctx, const Tensor *peaks, const Tensor *order, int64_t distance);

/* The position of each peak's base to one side (-1 or 1): the nearest of the lowest points that
 * come before a higher one, at most `reach` away. */
Tensor *peaks_bases(Context *ctx, const Tensor *x, const Tensor *peaks, int side, int64_t reach);

/* The fractional position at which x falls to each height, on the way from its peak to its base. */
Tensor *peaks_crossings(Context *ctx, const Tensor *x, const Tensor *peaks, const Tensor *bases,
                        const Tensor *heights);

#endif
