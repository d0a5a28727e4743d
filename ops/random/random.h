/* Random tensors from the context's stream. A seed gives the same values on every machine and with
 * any number of threads. A call that is refused for its arguments takes nothing from the stream. */
#ifndef TSR_OPS_RANDOM_RANDOM_H
#define TSR_OPS_RANDOM_RANDOM_H

#include "ops/random/distribution.h"
#include "ops/tensor.h"

/* ---- source.c ---- */

/* Starts the stream anew from integers that are not negative or, for NULL, from the system. */
bool random_seed(Context *ctx, const Tensor *seed);

/* A second stream, not yet seeded. Exchanging puts it in the context, and the context's in it. That
 * writes to the tensor whoever holds it, so a program must never get to see its elements. */
Tensor *random_stream_new(Context *ctx);
void random_stream_exchange(Context *ctx, Tensor *stream);

/* ---- sample.c ---- */

/* The parameters broadcast to `size` or, if that is NULL, together. */
Tensor *random_sample(Context *ctx, DistributionId id, Tensor *const *parameters,
                      const Shape *size);

/* Integers from low up to high, which is included only with `endpoint`. */
Tensor *random_integers(Context *ctx, Tensor *low, Tensor *high, bool endpoint, const Shape *size,
                        DType dtype);

/* ---- categories.c: each takes one weight or parameter per category ---- */

/* Positions, chosen with these probabilities. */
Tensor *random_weighted(Context *ctx, Tensor *probabilities, const Shape *size, bool replace);

/* These add an axis of categories to `size`. */
Tensor *random_multinomial(Context *ctx, int64_t trials, Tensor *probabilities, const Shape *size);
Tensor *random_dirichlet(Context *ctx, Tensor *alpha, const Shape *size);

/* ---- shuffle.c ---- */

/* `rows` rows, each of `count` <= n distinct integers below n, in random order. */
Tensor *random_arrangements(Context *ctx, int64_t rows, int64_t n, int64_t count);

#endif
