/* One variate of each distribution, by the method that NumPy has for the stream's kind. The
 * parameters have been checked, and counts come as whole doubles. */
#ifndef TSR_OPS_RANDOM_NUMPY_VARIATES_H
#define TSR_OPS_RANDOM_NUMPY_VARIATES_H

#include "ops/random/distribution.h"
#include "ops/random/numpy/stream.h"

/* Fills `out` with `count` variates that share their parameters. */
typedef void NumpyFill(NumpyStream *stream, const double *parameters, int64_t count, double *out);

extern NumpyFill *const numpy_fills[DISTRIBUTION_COUNT];

/* ---- counts.c ---- */

void numpy_fill_poisson(NumpyStream *stream, double mean, int64_t count, double *out);
void numpy_fill_binomial(NumpyStream *stream, double trials, double chance, int64_t count,
                         double *out);
double numpy_geometric(NumpyStream *stream, double chance);
double numpy_zipf(NumpyStream *stream, double power);

#endif
