/* Reading or writing a block of a tensor that does not lie in order. */
#ifndef TSR_OPS_FUSED_GATHER_H
#define TSR_OPS_FUSED_GATHER_H

#include "ops/base/simd.h"
#include "ops/fused/node.h"

/* The block of a STEP_GATHER or STEP_EXPAND: in the step's register, or where it happens to lie. */
const void *gather_block(const Plan *plan, const PlanStep *step, PlanScratch *scratch,
                         int64_t start, int64_t count);

/* Where the element at a row-major position lies, for a step that has axes. */
const char *gather_address(const Plan *plan, const PlanStep *step, int64_t position);

/* Lists a tensor's axes, innermost first and merged where they can be. Returns how many. */
int merged_axes(const Tensor *x, PlanAxis *axes);

/* Writes `count` elements of a plan's output, from row-major position `start`, into a strided
 * target that has those axes. */
void scatter_plan(const Plan *plan, PlanScratch *scratch, int64_t start, int64_t count, char *data,
                  const PlanAxis *axes, int axis_count);

/* For an operand of a plan whose operands are too large for the caches. */
static inline bool is_worth_prefetching(const Plan *plan, const PlanStep *step) {
    return !step->axis_count || (step->source->size == plan->size && !tuning.follows_streams);
}

/* Asks for `bytes` from `offset` past an address. They need not exist. */
static inline void prefetch_bytes(const void *address, int64_t offset, int64_t bytes) {
    enum { CACHE_LINE = 64 };
#pragma GCC unroll 4
    for (int64_t at = offset; at < offset + bytes; at += CACHE_LINE)
        __builtin_prefetch((const char *)address + at);
}

#endif
