/* A formula compiled to a short list of kernel calls over blocks that stay in L1. A consumer
 * compiles a plan, then asks for any blocks of its outputs, in any order, from any thread. */
#ifndef TSR_OPS_FUSED_PLAN_H
#define TSR_OPS_FUSED_PLAN_H

#include "ops/fused/formula.h"

enum { PLAN_BLOCK = 512, PLAN_MAX_OUTPUTS = 2 };

/* Both are complete types that live on the consumer's stack; each thread has its own scratch. */
typedef struct Plan Plan;
typedef struct PlanScratch PlanScratch;

/* Compiles formulas of one shape, none a selection. Borrows them, and they must outlive the plan,
 * which needs no freeing. A batch is walked as its packed steps. */
bool plan_compile(Context *ctx, Plan *plan, Formula *const *outputs, int count);

void plan_begin(const Plan *plan, PlanScratch *scratch);

/* Points blocks[i] at `count` <= PLAN_BLOCK contiguous elements of output i, from row-major
 * position `start`. They stay valid until the scratch is next used. Cannot fail. */
void plan_run(const Plan *plan, PlanScratch *scratch, int64_t start, int64_t count,
              const void **blocks);

/* The two sides of a selection, borrowed. */
Formula *selection_values(const Formula *selection);
Formula *selection_mask(const Formula *selection);

/* The tensor that a formula merely names, borrowed, or NULL if it computes something. */
Tensor *formula_leaf(const Formula *formula);

#endif
