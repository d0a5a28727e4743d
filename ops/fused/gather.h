/* Reading or writing a block of a tensor that does not lie in order. */
#ifndef TSR_OPS_FUSED_GATHER_H
#define TSR_OPS_FUSED_GATHER_H

#include "ops/fused/plan.h"

/* The block of a STEP_GATHER or STEP_EXPAND: in the step's register, or where it happens to lie. */
const void *gather_block(const Plan *plan, int step_number, PlanScratch *scratch, int64_t start,
                         int64_t count);

/* Writes `count` elements into the target, from row-major position `start`. */
void scatter_block(const Tensor *target, int64_t start, int64_t count, const char *block);

/* Asks for `bytes` from `offset` past an address. They need not exist. */
static inline void prefetch_bytes(const void *address, int64_t offset, int64_t bytes) {
    enum { CACHE_LINE = 64 };
#pragma GCC unroll 4
    for (int64_t at = offset; at < offset + bytes; at += CACHE_LINE)
        __builtin_prefetch((const char *)address + at);
}

#endif
