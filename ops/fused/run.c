/* Running a plan on one block.
 *
 * A kernel reads one or two operands, and memory would idle during the others. So when the operands
 * are too large for the caches, each is prefetched at its own step, and blocks are run in short
 * stretches, so that loading and computing alternate often. */
#include "ops/base/simd.h"
#include "ops/fused/gather.h"
#include "ops/fused/node.h"
#include "ops/kernels/vector.h"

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

void plan_begin(const Plan *plan, PlanScratch *scratch) {
    scratch->sequence = scratch->ahead = scratch->row = scratch->row_start = 0;
    scratch->row_length = plan->row_length;
    scratch->first_row = INT64_MAX;
    scratch->pace = PLAN_BLOCK;
    if (plan->size > PLAN_BLOCK) set_pace(plan, scratch);
}

void plan_lengthen_blocks(const Plan *plan, PlanScratch *scratch) {
    int widest = 1;
    for (int i = 0; i < plan->step_count; i++)
        widest = (int)max_int(widest, plan->steps[i].element_size);
    if (!scratch->ahead && widest < 8)
        scratch->pace = min_int(PLAN_BLOCK * 8 / widest, PLAN_LONGEST_BLOCK);
}

static void enter_plane(const Plan *plan, PlanScratch *scratch) {
    scratch->first_row = scratch->row - scratch->row % plan->plane_rows;
    for (int i = 0; i < plan->step_count; i++) {
        const PlanStep *step = &plan->steps[i];
        if (step->kind > STEP_SINGLE) continue;
        scratch->planes[i] = step->axis_count
                                 ? gather_address(plan, step, scratch->first_row * plan->row_length)
                                 : step->data + scratch->first_row * step->row_stride;
    }
}

/* Whether the last kernel may write its block there, though that may be one of its operands. */
static inline bool can_write_at(const PlanStep *step, const void **blocks, const void *to) {
    return kernel_can_overwrite(step->source->kernel) ||
           (blocks[step->operands[0]] != to && blocks[step->operands[1]] != to);
}

/* Sets each step's block. If `last` is given, a kernel in the last step writes there if it can.
 * In rows, the block is one that plan_stretch has just allowed. */
SPECIALISED void run_steps(bool in_rows, const Plan *plan, PlanScratch *scratch, int64_t start,
                           int64_t count, const void **blocks, void *last) {
    if (in_rows && (uint64_t)(scratch->row - scratch->first_row) >= (uint64_t)plan->plane_rows)
        enter_plane(plan, scratch);
    const int64_t ahead = scratch->ahead, row = scratch->row - scratch->first_row,
                  column = in_rows ? start - scratch->row_start : start;
    const int steps = plan->step_count;
    for (int i = 0; i < steps; i++) {
        const PlanStep *step = &plan->steps[i];
        if (step->is_joined) {
            void *out = i == steps - 1 && last ? last : scratch->registers[step->destination];
            plan->loops(i, blocks, out, count);
            blocks[i] = out;
        } else if (step->kind == STEP_COMPUTE) {
            void *out = i == steps - 1 && last && can_write_at(step, blocks, last)
                            ? last
                            : scratch->registers[step->destination];
            step->kernel(out, blocks[step->operands[0]], blocks[step->operands[1]],
                         blocks[step->operands[2]], count);
            blocks[i] = out;
        } else if (step->kind <= STEP_SINGLE) {
            const int64_t size = step->kind == STEP_READ ? step->element_size : 0;
            const char *start_of_row =
                in_rows ? scratch->planes[i] + row * step->row_stride : step->data;
            blocks[i] = start_of_row + column * size;
            if (ahead && (!in_rows || is_worth_prefetching(plan, step)))
                prefetch_bytes(blocks[i], ahead * size, count * size);
        } else {
            blocks[i] = gather_block(plan, step, scratch, start, count);
        }
    }
}

/* Runs stretch after stretch, and puts output i's elements together at to[i]. */
SPECIALISED void write_outputs(bool in_rows, int outputs, const Plan *plan, PlanScratch *scratch,
                               int64_t start, int64_t count, const void *const *to) {
    const void *all[PLAN_MAX_STEPS];
    for (int64_t done = 0, length; done < count; done += length) {
        length = in_rows ? plan_stretch(scratch, start + done, count - done)
                         : min_int(count - done, scratch->pace);
        for (int i = outputs - 1; i >= 0; i--) {
            const int output = plan->outputs[i], size = plan->steps[output].element_size;
            char *target = (char *)to[i] + done * size;
            if (i == outputs - 1) {
                run_steps(in_rows, plan, scratch, start + done, length, all,
                          output == plan->step_count - 1 ? target : NULL);
            }
            if (all[output] != target) memcpy(target, all[output], (size_t)(length * size));
        }
    }
}

static void run_across_rows(const Plan *plan, PlanScratch *scratch, int64_t start, int64_t count,
                            const void **blocks) {
    for (int i = 0; i < plan->output_count; i++) blocks[i] = scratch->registers[PLAN_REGISTERS + i];
    write_outputs(true, plan->output_count, plan, scratch, start, count, blocks);
}

void plan_run(const Plan *plan, PlanScratch *scratch, int64_t start, int64_t count,
              const void **blocks) {
    const void *all[PLAN_MAX_STEPS];
    if (!plan->row_length) {
        run_steps(false, plan, scratch, start, count, all, NULL);
    } else if (plan_stretch(scratch, start, count) == count) {
        run_steps(true, plan, scratch, start, count, all, NULL);
    } else {
        run_across_rows(plan, scratch, start, count, blocks);
        return;
    }
    for (int i = 0; i < plan->output_count; i++) blocks[i] = all[plan->outputs[i]];
}

/* Runs the row after the one that `blocks` is left from. Its last kernel writes at `to`. */
static inline void run_next_row(const Plan *plan, PlanScratch *scratch, int64_t start,
                                const void **blocks, int steps, void *to) {
    const int64_t count = plan->row_length;
    blocks[steps - 1] = to;
    for (int i = 0; i < steps; i++) {
        const PlanStep *step = &plan->steps[i];
        if (step->kind <= STEP_SINGLE) {
            blocks[i] = (const char *)blocks[i] + step->row_stride;
        } else if (step->is_joined) {
            plan->loops(i, blocks, (void *)blocks[i], count);
        } else if (step->kind == STEP_COMPUTE) {
            step->kernel((void *)blocks[i], blocks[step->operands[0]], blocks[step->operands[1]],
                         blocks[step->operands[2]], count);
        } else {
            blocks[i] = gather_block(plan, step, scratch, start, count);
        }
    }
}

void plan_write_rows(const Plan *plan, PlanScratch *scratch, int64_t start, int64_t rows, char *to,
                     int64_t stride) {
    const int64_t length = plan->row_length, end = start + rows * length;
    const int steps = plan->step_count, output = plan->outputs[0];
    const void *all[PLAN_MAX_STEPS];
    while (start < end) {
        plan_stretch(scratch, start, length);
        run_steps(true, plan, scratch, start, length, all, to);
        const bool is_direct = all[output] == to && plan->steps[output].kind == STEP_COMPUTE;
        if (all[output] != to)
            memcpy(to, all[output], (size_t)length * plan->steps[output].element_size);
        const int64_t more =
            is_direct ? scratch->first_row + plan->plane_rows - 1 - scratch->row : 0;
        const int64_t stop = min_int(end, start + (more + 1) * length);
        for (start += length, to += stride; start < stop; start += length, to += stride) {
            run_next_row(plan, scratch, start, all, steps, to);
            scratch->row++;
        }
        scratch->row_start = start - length;
    }
}

void plan_write(const Plan *plan, PlanScratch *scratch, int64_t start, int64_t count, void *to) {
    const int64_t length = plan->row_length, size = plan->steps[plan->outputs[0]].element_size;
    if (!length) {
        write_outputs(false, 1, plan, scratch, start, count, &(const void *){to});
        return;
    }
    for (int64_t done; count > 0; start += done, count -= done, to = (char *)to + done * size) {
        done = plan_stretch(scratch, start, count);
        if (done == length && count >= 2 * length && plan_runs_whole_rows(scratch)) {
            done = count / length * length;
            plan_write_rows(plan, scratch, start, count / length, to, length * size);
        } else {
            write_outputs(true, 1, plan, scratch, start, done, &(const void *){to});
        }
    }
}
