/* The numbers that NumPy draws from a stream. A call that is refused for its arguments takes
 * nothing from it. Parameters broadcast to `size` or, if that is NULL, together. */
#ifndef TSR_OPS_RANDOM_NUMPY_DRAWS_H
#define TSR_OPS_RANDOM_NUMPY_DRAWS_H

#include "ops/random/distribution.h"
#include "ops/random/numpy/stream.h"

/* ---- draws.c ---- */

/* `parameters` has MAX_RANDOM_PARAMETERS entries. The result is plain. */
bool numpy_draw_one(Context *ctx, NumpyStream *stream, DistributionId id, const double *parameters,
                    Scalar *result);

Tensor *numpy_draw(Context *ctx, NumpyStream *stream, DistributionId id, Tensor *const *parameters,
                   const Shape *size);

/* For the unit, the standard normal and the standard exponential distribution. */
Tensor *numpy_draw_float32(Context *ctx, NumpyStream *stream, DistributionId id, const Shape *size);

/* Adds an axis of categories to `size`. The last category takes what the others leave. */
Tensor *numpy_multinomial(Context *ctx, NumpyStream *stream, int64_t trials, Tensor *chances,
                          const Shape *size);

/* ---- integers.c ---- */

/* From 0 to `most`, both included, as for an int64. */
uint64_t numpy_up_to(NumpyStream *stream, uint64_t most);

Tensor *numpy_integers(Context *ctx, NumpyStream *stream, Tensor *low, Tensor *high, bool endpoint,
                       const Shape *size, DType dtype);

/* `rows` rows of the integers below n, as shuffle leaves them. */
Tensor *numpy_orders(Context *ctx, NumpyStream *stream, int64_t rows, int64_t n);

/* `count` <= n distinct integers below n, as a Generator chooses them. */
Tensor *numpy_subset(Context *ctx, NumpyStream *stream, int64_t n, int64_t count, bool shuffles);

/* Python's getrandbits, for up to 64 bits. */
uint64_t python_bits(NumpyStream *stream, int count);

/* From 0 up to `n`, which is left out and above 0, as Python draws it. */
uint64_t python_below(NumpyStream *stream, uint64_t n);

#endif
