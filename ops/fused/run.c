/* Running a plan on one block. */
#include "ops/fused/gather.h"

#include <string.h>

enum {
    UNCACHED_BYTES = 16 << 20,
    PACED_BLOCK_BYTES = 1024,
    PREFETCH_DISTANCE = 4096,
    CACHE_LINE = 64
};

Pace plan_pace(const Plan *plan) {
    int64_t bytes = 0, widest = 1;
    for (int i = 0; i < plan->step_count; i++) {
        if (plan->steps[i].kind != STEP_READ) continue;
        bytes += plan->steps[i].element_size;
        widest = max_int(widest, plan->steps[i].element_size);
    }
    if (bytes * plan->size < UNCACHED_BYTES) return (Pace){PLAN_BLOCK, false};
    return (Pace){plan->axis_count ? PLAN_BLOCK : min_int(PLAN_BLOCK, PACED_BLOCK_BYTES / widest),
                  true};
}

void plan_prefetch(const Plan *plan, int64_t start, int64_t count) {
    for (const PlanStep *step = plan->steps; step < plan->steps + plan->step_count; step++) {
        if (step->kind != STEP_READ) continue;
        int64_t end = min_int((start + count) * step->element_size + PREFETCH_DISTANCE,
                              plan->size * step->element_size);
        for (int64_t at = start * step->element_size + PREFETCH_DISTANCE; at < end;
             at += CACHE_LINE) {
            __builtin_prefetch(step->data + at);
        }
    }
}

void plan_begin(__attribute__((unused)) const Plan *plan, PlanScratch *scratch) {
    scratch->sequence = 0;
}

/* Sets each step's block. If `last` is given, a kernel in the last step writes there. */
static inline void run_steps(const Plan *plan, PlanScratch *scratch, int64_t start, int64_t count,
                             const void **blocks, void *last) {
    for (int i = 0; i < plan->step_count; i++) {
        const PlanStep *step = &plan->steps[i];
        if (step->kind == STEP_READ) {
            blocks[i] = step->data + start * step->element_size;
        } else if (step->kind == STEP_COMPUTE) {
            void *out =
                last && i == plan->step_count - 1 ? last : scratch->registers[step->destination];
            step->kernel(out, blocks[step->operands[0]], blocks[step->operands[1]],
                         blocks[step->operands[2]], count);
            blocks[i] = out;
        } else {
            blocks[i] = step->kind == STEP_SINGLE ? step->data
                                                  : gather_block(plan, step, scratch, start, count);
        }
    }
}

void plan_run(const Plan *plan, PlanScratch *scratch, int64_t start, int64_t count,
              const void **blocks) {
    const void *all[PLAN_MAX_STEPS];
    run_steps(plan, scratch, start, count, all, NULL);
    for (int i = 0; i < plan->output_count; i++) blocks[i] = all[plan->outputs[i]];
}

void plan_write(const Plan *plan, PlanScratch *scratch, int64_t start, int64_t count, void *to) {
    const void *all[PLAN_MAX_STEPS];
    int output = plan->outputs[0], size = plan->steps[output].element_size;
    for (int64_t done = 0; done < count; done += PLAN_BLOCK) {
        int64_t length = min_int(PLAN_BLOCK, count - done);
        char *target = (char *)to + done * size;
        run_steps(plan, scratch, start + done, length, all, target);
        if (all[output] != target) memcpy(target, all[output], (size_t)(length * size));
    }
}
