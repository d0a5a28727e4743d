/* The kernels of running sums, products and extremes. */
#ifndef TSR_OPS_KERNELS_SCAN_H
#define TSR_OPS_KERNELS_SCAN_H

#include "ops/base/dtype.h"
#include "ops/base/simd.h"

/* Continues `width` running totals through `height` rows of x, which lie end to end, as do those of
 * `out`. `above` is the row of totals so far, or NULL at the start. */
typedef void (*Scanner)(void *out, const void *above, const void *x, int64_t height, int64_t width);

/* Complex numbers have no extremes. */
typedef struct {
    Scanner sum[DTYPE_COUNT], prod[DTYPE_COUNT], min[DTYPE_COUNT], max[DTYPE_COUNT];
} ScanKernels;

KERNELS_DECLARE(ScanKernels, scan_kernels)

#endif
