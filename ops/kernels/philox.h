/* Random bits in bulk. */
#ifndef TSR_OPS_KERNELS_PHILOX_H
#define TSR_OPS_KERNELS_PHILOX_H

#include "ops/base/simd.h"

typedef struct {
    /* Philox4x32-10 of the 128-bit counters (low + i, high), for i < count: two words for each. */
    void (*fill)(uint64_t key, uint64_t low, uint64_t high, int64_t count, uint64_t *words);
} PhiloxKernels;

KERNELS_DECLARE(PhiloxKernels, philox_kernels)

#endif
