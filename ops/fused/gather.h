/* Reading a block of an operand that does not lie in order. */
#ifndef TSR_OPS_FUSED_GATHER_H
#define TSR_OPS_FUSED_GATHER_H

#include "ops/fused/plan.h"

/* The block of a STEP_GATHER or STEP_EXPAND: in the step's register, or where it happens to lie. */
const void *gather_block(const Plan *plan, const PlanStep *step, PlanScratch *scratch,
                         int64_t start, int64_t count);

#endif
