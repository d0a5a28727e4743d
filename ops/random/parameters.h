/* The parameters of a draw, checked and broadcast to `size` or, if that is NULL, together. */
#ifndef TSR_OPS_RANDOM_PARAMETERS_H
#define TSR_OPS_RANDOM_PARAMETERS_H

#include "ops/random/distribution.h"
#include "ops/tensor.h"

/* Each is one element, or contiguous with one for each element of the result. Starts as {0}. */
typedef struct {
    Shape shape;
    int count;
    Tensor *items[MAX_RANDOM_PARAMETERS];
} Parameters;

void parameters_release(Parameters *parameters);

#define SCOPED_PARAMETERS __attribute__((cleanup(parameters_release))) Parameters

/* How many sets of parameters there are. */
int64_t distinct_count(const Parameters *parameters);

bool parameters_check(Context *ctx, const Distribution *distribution, const double *values);
bool parameters_read(Context *ctx, const Distribution *distribution, Tensor *const *given,
                     const Shape *size, Parameters *parameters);

static inline void parameters_at(const Parameters *parameters, int64_t position, double *values) {
    for (int k = 0; k < parameters->count; k++) {
        const Tensor *item = parameters->items[k];
        values[k] = ((const double *)(void *)item->data)[item->size == 1 ? 0 : position];
    }
}

/* The same for the bounds of integers, where bound 0 is the low one. */
bool bounds_read(Context *ctx, Tensor *low, Tensor *high, bool endpoint, const Shape *size,
                 DType dtype, Parameters *bounds);
__int128 whole_bound(const Parameters *bounds, int which, int64_t position);

#endif
