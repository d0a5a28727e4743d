/* Running a plan on one block.
 *
 * A kernel reads one or two operands, and memory would idle during the others. So when the operands
 * are too large for the caches, each is prefetched at its own step, and blocks are run in short
 * stretches, so that loading and computing alternate often. */
#include "ops/base/simd.h"
#include "ops/fused/gather.h"
#include "ops/fused/node.h"

#include <string.h>

enum { UNCACHED_BYTES = 16 << 20, PACED_BYTES = 512 };

static void set_pace(const Plan *plan, PlanScratch *scratch) {
    int64_t bytes = 0, widest = 1;
    for (const PlanStep *step = plan->steps; step < plan->steps + plan->step_count; step++) {
        if (step->kind == STEP_COMPUTE || step->source->size < plan->size) continue;
        bytes += step->element_size;
        widest = max_int(widest, step->element_size);
    }
    if (bytes * min_int(plan->size, INT32_MAX) < UNCACHED_BYTES) return;
    scratch->ahead = tuning.prefetch_bytes / widest;
    /* Gathering, and making use of a mask, cost more for each stretch. */
    bool has_mask = plan->output_count > 1 || plan->steps[plan->outputs[0]].element_size == 1;
    scratch->pace =
        min_int(PLAN_BLOCK, (plan->axis_count || has_mask ? 2 : 1) * PACED_BYTES / widest);
}

/* A block that stays within a contiguous row of an operand, such as m[1:, 1:] or a broadcast row,
 * is read where it lies. That pays if the copies that it spares outweigh the shorter blocks. */
static void follow_rows(const Plan *plan, PlanScratch *scratch) {
    enum { BYTES_PER_CALL = 256 };
    int64_t length = INT64_MAX, bytes = 0;
    for (int i = 0; i < plan->step_count; i++) {
        const PlanStep *step = &plan->steps[i];
        if (step->kind != STEP_GATHER) continue;
        scratch->cursors[i].position = -1;
        PlanAxis row = plan->axes[step->first_axis];
        if (row.stride != step->element_size || row.size * row.stride < BYTES_PER_CALL) continue;
        length = min_int(length, row.size);
        bytes += step->element_size;
    }
    if (bytes && length * bytes >= (int64_t)BYTES_PER_CALL * plan->step_count)
        scratch->row_length = length;
}

void plan_begin(const Plan *plan, PlanScratch *scratch) {
    scratch->sequence = scratch->ahead = scratch->row_length = scratch->row_end = 0;
    scratch->pace = PLAN_BLOCK;
    if (plan->axis_count) follow_rows(plan, scratch);
    if (plan->size > PLAN_BLOCK) set_pace(plan, scratch);
}

/* Sets each step's block. If `last` is given, a kernel in the last step writes there. */
static inline void run_steps(const Plan *plan, PlanScratch *scratch, int64_t start, int64_t count,
                             const void **blocks, void *last) {
    const int64_t ahead = scratch->ahead;
    for (int i = 0; i < plan->step_count; i++) {
        const PlanStep *step = &plan->steps[i];
        if (step->kind == STEP_READ) {
            const int64_t size = step->element_size;
            blocks[i] = step->data + start * size;
            if (ahead) prefetch_bytes(blocks[i], ahead * size, count * size);
        } else if (step->kind == STEP_COMPUTE) {
            void *out =
                last && i == plan->step_count - 1 ? last : scratch->registers[step->destination];
            step->kernel(out, blocks[step->operands[0]], blocks[step->operands[1]],
                         blocks[step->operands[2]], count);
            blocks[i] = out;
        } else {
            blocks[i] = step->kind == STEP_SINGLE ? step->data
                                                  : gather_block(plan, i, scratch, start, count);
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
    for (int64_t done = 0, length; done < count; done += length) {
        length = plan_stretch(scratch, start + done, count - done);
        char *target = (char *)to + done * size;
        run_steps(plan, scratch, start + done, length, all, target);
        if (all[output] != target) memcpy(target, all[output], (size_t)(length * size));
    }
}
