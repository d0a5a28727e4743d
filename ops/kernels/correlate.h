/* The inner loops of correlation, for float32, float64 and wrapping 64-bit integers. */
#ifndef TSR_OPS_KERNELS_CORRELATE_H
#define TSR_OPS_KERNELS_CORRELATE_H

#include "ops/base/simd.h"

/* Adds signal[shift + i + k] * taps[k] to out[i], for each i < count and each k < tap_count at
 * which the signal has an element. */
typedef struct {
    void *out;
    const void *signal, *taps;
    int64_t count, signal_length, tap_count, shift;
} Correlation;

typedef struct {
    void (*float32)(const Correlation *);
    void (*float64)(const Correlation *);
    void (*int64)(const Correlation *);
} CorrelateKernels;

KERNELS_DECLARE(CorrelateKernels, correlate_kernels)

#endif
