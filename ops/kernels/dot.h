/* The product of two short vectors of floats, for which BLAS would take longer to load and to start
 * than to run. Compiled loops call it too. */
#ifndef TSR_OPS_KERNELS_DOT_H
#define TSR_OPS_KERNELS_DOT_H

#include "ops/base/simd.h"

/* Products are dealt out to so many running totals, which are joined as a balanced tree. What does
 * not fill a round of them is then added in order. */
enum { DOT_LANES = 16, LONG_DOT = 8192 };

/* Strides are in bytes. */
typedef struct {
    float (*float32)(int64_t count, const char *a, int64_t a_stride, const char *b,
                     int64_t b_stride);
    double (*float64)(int64_t count, const char *a, int64_t a_stride, const char *b,
                      int64_t b_stride);
} DotKernels;

KERNELS_DECLARE(DotKernels, dot_kernels)

#endif
