/* Which strided operands a plan reads where they lie.
 *
 * A block that stays within a row needs no copy of an operand whose rows are contiguous, such as
 * m[1:, 1:] or a broadcast row. Nor does it of a broadcast column, which is then one number. That
 * pays if the copies that it spares outweigh the shorter blocks. */
#include "ops/fused/node.h"

/* Roughly in cycles, for each row. */
enum { ROW_COST = 16, CALL_COST = 8, COPY_COST = 14, BYTES_COPIED_PER_CYCLE = 16 };

enum { SHORTEST_ROW = 12 };

/* The form of its kernel that a step needs once step `single` is one number too, or NULL. */
static Kernel form_with_single(const Plan *plan, const PlanStep *step, int single) {
    int count = step->source->operand_count, form = SINGLE_NONE;
    for (int i = 0; i < count; i++) {
        int input = step->operands[i];
        if (input != single && plan->steps[input].kind != STEP_SINGLE) continue;
        if (count < 2 || i < count - 2) return NULL;
        form |= i == count - 1 ? SINGLE_RIGHT : SINGLE_LEFT;
    }
    return step->source->kernel->forms[form];
}

static bool can_stay_in_place(const Plan *plan, int index) {
    const PlanStep *leaf = &plan->steps[index];
    if (leaf->kind != STEP_GATHER || leaf->axis_count < 2) return false;
    PlanAxis row = plan->axes[leaf->first_axis];
    if (row.size < SHORTEST_ROW) return false;
    if (row.stride != 0) return row.stride == leaf->element_size;
    if (leaf->last_use == PLAN_MAX_STEPS) return false;
    for (const PlanStep *user = leaf + 1; user <= plan->steps + leaf->last_use; user++) {
        if (user->kind == STEP_COMPUTE && !form_with_single(plan, user, index)) return false;
    }
    return true;
}

/* The length of row that is worth following, or 0. A dear kernel is slow to start and to end. */
static int64_t choose_row_length(const Plan *plan) {
    int64_t length = INT64_MAX, bytes = 0, cost = ROW_COST;
    for (int i = 0; i < plan->step_count; i++) {
        const PlanStep *step = &plan->steps[i];
        if (can_stay_in_place(plan, i)) {
            length = min_int(length, plan->axes[step->first_axis].size);
            bytes += step->element_size;
            cost -= COPY_COST;
        } else if (step->kind == STEP_COMPUTE) {
            cost += CALL_COST + 3 * kernel_cost(step->source->kernel);
        } else if (step->kind > STEP_SINGLE) {
            cost += 3 * COPY_COST;
        }
    }
    return bytes && min_int(length, INT32_MAX) * bytes >= cost * BYTES_COPIED_PER_CYCLE ? length
                                                                                        : 0;
}

static void keep_in_place(Plan *plan, int index) {
    PlanStep *leaf = &plan->steps[index];
    const PlanAxis *axes = plan->axes + leaf->first_axis;
    bool is_longer = axes[0].size > plan->row_length;
    leaf->row_stride = is_longer ? plan->row_length * axes[0].stride : axes[1].stride;
    plan->plane_rows =
        min_int(plan->plane_rows, is_longer ? axes[0].size / plan->row_length : axes[1].size);
    leaf->kind = axes[0].stride ? STEP_READ : STEP_SINGLE;
    for (PlanStep *user = leaf + 1; !axes[0].stride && user <= plan->steps + leaf->last_use;
         user++) {
        if (user->kind == STEP_COMPUTE) user->kernel = form_with_single(plan, user, index);
    }
}

void plan_follow_rows(Plan *plan) {
    if (plan->size == 0 || !(plan->row_length = choose_row_length(plan))) return;
    plan->plane_rows = INT64_MAX;
    for (int i = 0; i < plan->step_count; i++) {
        PlanStep *step = &plan->steps[i];
        step->row_stride = step->kind == STEP_READ ? plan->row_length * step->element_size : 0;
        if (can_stay_in_place(plan, i)) keep_in_place(plan, i);
    }
}
