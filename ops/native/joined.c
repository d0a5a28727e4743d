#include "ops/native/joined.h"

#include "ops/fused/node.h"
#include "ops/native/computation.h"

static Computation computation_of(const Formula *node) {
    Computation how = {.id = node->kernel->operation,
                       {.kernel = node->kernel, .result = node->dtype}};
    for (int i = 0; i < node->operand_count; i++)
        how.signature.operands[i] = node->operands[i]->dtype;
    return how;
}

/* The kernels have better ways to divide integers, and to cut floats to them. */
static bool is_cheap(const PlanStep *step) {
    if (step->kind != STEP_COMPUTE) return false;
    const Formula *node = step->source;
    Computation how = computation_of(node);
    DType first = node->operands[0]->dtype;
    if (is_half(first) || is_half(node->dtype) || how.id == OP_FLOOR_DIVIDE ||
        how.id == OP_REMAINDER)
        return false;
    if (how.id == OP_CAST) return !dtype_is_inexact(first) || dtype_is_inexact(node->dtype);
    return inline_form(&how) != NULL;
}

static int operand_count(const PlanStep *step) {
    return step->kind == STEP_COMPUTE ? step->source->operand_count : 0;
}

bool joining_choose(const Plan *plan, Joining *joining) {
    bool *is_absorbed = joining->is_absorbed;
    for (int i = 0; i < plan->step_count; i++) {
        const PlanStep *step = &plan->steps[i];
        is_absorbed[i] = is_cheap(step) && step->last_use != PLAN_MAX_STEPS;
        for (int k = 0; !is_cheap(step) && k < operand_count(step); k++)
            is_absorbed[step->operands[k]] = false;
    }
    int remaining = 0, registers = 0;
    for (int i = 0; i < plan->step_count; i++) {
        joining->place[i] = (uint8_t)remaining;
        remaining += !is_absorbed[i];
        registers += !is_absorbed[i] && plan->steps[i].kind > STEP_SINGLE;
    }
    joining->absorbed_count = plan->step_count - remaining;
    return joining->absorbed_count > 0 && registers <= PLAN_REGISTERS;
}

/* Sets a flag for each step that the loop of step `root` reads or computes. Gives whether it
 * absorbs any. */
static bool find_members(const Plan *plan, const Joining *joining, int root, bool *is_member) {
    bool absorbs = false;
    for (int i = 0; i <= root; i++) is_member[i] = i == root;
    for (int i = root; i >= 0; i--) {
        if (!is_member[i] || (i < root && !joining->is_absorbed[i])) continue;
        absorbs |= i < root;
        for (int k = 0; k < operand_count(&plan->steps[i]); k++)
            is_member[plan->steps[i].operands[k]] = true;
    }
    return absorbs;
}

static const char *step_computed(Writer *w, const PlanStep *step) {
    Computation how = computation_of(step->source);
    const char *operands[MAX_OPERANDS] = {0};
    for (int k = 0; k < operand_count(step); k++) operands[k] = spell(w, "x%d", step->operands[k]);
    if (how.id == OP_CAST)
        return converted(w, *operands, how.signature.operands[0], how.signature.result);
    return element_computed(w, &how, operands);
}

static void write_loop(Writer *w, const Plan *plan, const Joining *joining, int root,
                       const bool *is_member) {
    emit(w, "if (step == %d) {", joining->place[root]);
    for (int i = 0; i < root; i++) {
        const char *type = element_type(plan->steps[i].source->dtype);
        if (!is_member[i] || joining->is_absorbed[i]) continue;
        emit(w,
             plan->steps[i].kind == STEP_SINGLE ? "%s x%d = *(const %s *)blocks[%d];"
                                                : "const %s *p%d = (const %s *)blocks[%d];",
             type, i, type, joining->place[i]);
    }
    emit(w, "#pragma omp simd\nfor (int64_t i = 0; i < count; i++) {");
    for (int i = 0; i <= root; i++) {
        const PlanStep *step = &plan->steps[i];
        if (!is_member[i] || step->kind == STEP_SINGLE) continue;
        emit(w, "%s x%d = %s;", element_type(step->source->dtype), i,
             i == root || joining->is_absorbed[i] ? step_computed(w, step) : spell(w, "p%d[i]", i));
    }
    emit(w, "((%s *)out)[i] = x%d;\n} }", element_type(plan->steps[root].source->dtype), root);
}

bool joining_write(const Plan *plan, const Joining *joining, Text *source) {
    Writer w;
    Body body = {0};
    bool is_open = writer_open(&w), is_member[PLAN_MAX_STEPS];
    w.body = &body;
    for (int i = 0; is_open && i < plan->step_count; i++) {
        if (!joining->is_absorbed[i] && find_members(plan, joining, i, is_member))
            write_loop(&w, plan, joining, i, is_member);
    }
    write_prelude(source);
    text_printf(source,
                "void run(int step, const void *const *blocks, void *out, int64_t count) {\n%s}\n",
                text_string(&body.code));
    bool is_whole = is_open && !w.spent && !body.code.failed;
    body_free(&body);
    writer_close(&w);
    return is_whole;
}

/* A block is now needed until the last loop that has absorbed one of its users. */
void joining_apply(Plan *plan, const Joining *joining, JoinedLoops loops) {
    PlanStep *steps = plan->steps;
    uint8_t needed_until[PLAN_MAX_STEPS] = {0};
    for (int i = plan->step_count - 1; i >= 0; i--) {
        uint8_t user = joining->is_absorbed[i] ? needed_until[i] : joining->place[i];
        for (int k = 0; k < operand_count(&steps[i]); k++) {
            uint8_t input = steps[i].operands[k];
            needed_until[input] = (uint8_t)max_int(needed_until[input], user);
            steps[i].is_joined |= joining->is_absorbed[input];
        }
    }
    for (int i = 0; i < plan->step_count; i++) {
        if (joining->is_absorbed[i]) continue;
        PlanStep step = steps[i];
        if (step.last_use != PLAN_MAX_STEPS) step.last_use = needed_until[i];
        for (int k = 0; step.kind == STEP_COMPUTE && k < MAX_OPERANDS; k++)
            step.operands[k] = step.is_joined ? 0 : joining->place[step.operands[k]];
        steps[joining->place[i]] = step;
    }
    for (int i = 0; i < plan->output_count; i++)
        plan->outputs[i] = joining->place[plan->outputs[i]];
    plan->step_count -= joining->absorbed_count;
    plan->loops = loops;
}
