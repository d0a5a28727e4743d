/* From formulas to a plan: one step for each distinct node, operands first, and then a register for
 * each step that writes a block. */
#include "ops/fused/node.h"

/* In elements. A smaller plan takes longer to look up than joining its steps could save. */
enum { SMALLEST_JOINED = 256 };

typedef struct {
    Plan *plan;
    const Formula *whole; /* Gives the shape. */
    bool overflowed;      /* The plan ran out of axes or registers. */
} Compiler;

static inline int add_step(Plan *plan, const Formula *source, StepKind kind) {
    PlanStep *step = &plan->steps[plan->step_count];
    step->source = source;
    step->kind = kind;
    step->axis_count = 0;
    step->is_joined = false;
    step->element_size = (uint8_t)dtype_size(source->dtype);
    return plan->step_count++;
}

/* ---- Tensors and numbers ---- */

static inline const char *leaf_data(const Formula *leaf) {
    return leaf->kind == NODE_TENSOR ? leaf->tensor->data : leaf->constant;
}

/* The leaf's stride along an axis of the whole, counted from the end. */
static int64_t broadcast_stride(const Formula *leaf, int from_end) {
    int axis = leaf->ndim - from_end;
    return axis >= 0 && leaf->shape[axis] != 1 ? leaf->tensor->strides[axis] : 0;
}

static void add_axis(Compiler *compiler, PlanStep *step, PlanAxis axis, bool may_merge) {
    Plan *plan = compiler->plan;
    PlanAxis *inner = step->axis_count ? &plan->axes[plan->axis_count - 1] : NULL;
    if (may_merge && inner &&
        (inner->size == 1 || axis.size == 1 || axis.stride == inner->stride * inner->size)) {
        *inner =
            (PlanAxis){inner->size * axis.size, inner->size == 1 ? axis.stride : inner->stride};
    } else if (plan->axis_count == PLAN_MAX_AXES) {
        compiler->overflowed = true;
    } else {
        plan->axes[plan->axis_count++] = axis;
        step->axis_count++;
    }
}

/* A STEP_EXPAND's last axis is time, with the stride from one sequence to the next. */
static void lay_out(Compiler *compiler, PlanStep *step, const Formula *leaf) {
    const Formula *whole = compiler->whole;
    int64_t per_sequence = broadcast_stride(leaf, whole->ndim + 1);
    step->kind = per_sequence ? STEP_EXPAND : STEP_GATHER;
    step->first_axis = (uint8_t)compiler->plan->axis_count;
    for (int from_end = 1; from_end <= whole->ndim; from_end++) {
        bool expands = per_sequence && from_end == whole->ndim;
        PlanAxis axis = {whole->shape[whole->ndim - from_end],
                         expands ? per_sequence : broadcast_stride(leaf, from_end)};
        add_axis(compiler, step, axis, !expands);
    }
}

static inline bool lies_in_order(const Formula *leaf, const Formula *whole) {
    if (leaf->size != whole->size) return false;
    if (leaf->size == 1) return true;
    if (whole->offsets && !leaf->offsets) return false;
    const Tensor *x = leaf->tensor;
    return x->ndim == 1 ? x->strides[0] == dtype_size(x->dtype) : tensor_is_contiguous(x);
}

/* Views made apart can be the same, as in m.T[m.T > 0]. */
static inline bool same_elements(const Tensor *a, const Tensor *b) {
    bool same = a->data == b->data && a->dtype == b->dtype && a->ndim == b->ndim &&
                a->offsets == b->offsets;
    for (int axis = 0; same && axis < a->ndim; axis++)
        same = a->shape[axis] == b->shape[axis] && a->strides[axis] == b->strides[axis];
    return same;
}

/* The step that already gives the node's blocks, or -1. */
static inline int find_step(const Plan *plan, const Formula *node) {
    for (int i = 0; i < plan->step_count; i++) {
        const Formula *other = plan->steps[i].source;
        bool same_tensor = node->kind == NODE_TENSOR && other->kind == NODE_TENSOR &&
                           same_elements(node->tensor, other->tensor);
        if ((other == node || same_tensor) && plan->steps[i].kind != STEP_SINGLE) return i;
    }
    return -1;
}

static inline int emit_leaf(Compiler *compiler, const Formula *leaf, StepKind kind) {
    int index = add_step(compiler->plan, leaf, kind);
    PlanStep *step = &compiler->plan->steps[index];
    step->data = leaf_data(leaf);
    if (kind == STEP_READ && !lies_in_order(leaf, compiler->whole)) lay_out(compiler, step, leaf);
    return index;
}

/* ---- Kernels ---- */

static inline bool is_single(const Formula *node) {
    return node->size == 1 && node->operand_count == 0;
}

static inline int choose_form(const Formula *node) {
    int count = node->operand_count;
    if (count < 2) return SINGLE_NONE;
    int form = is_single(node->operands[count - 2]) * SINGLE_LEFT +
               is_single(node->operands[count - 1]) * SINGLE_RIGHT;
    return node->kernel->forms[form] ? form : SINGLE_NONE;
}

static int emit_kernel(Compiler *compiler, const Formula *node);

static inline int emit(Compiler *compiler, const Formula *node) {
    bool may_repeat = node->refs > 1 || (node->kind == NODE_TENSOR && node->size > PLAN_BLOCK);
    int found = may_repeat ? find_step(compiler->plan, node) : -1;
    if (found >= 0) return found;
    return node->operand_count ? emit_kernel(compiler, node) : emit_leaf(compiler, node, STEP_READ);
}

/* The heavier end goes first, so that few results wait in registers. */
static int emit_kernel(Compiler *compiler, const Formula *node) {
    int count = node->operand_count, form = choose_form(node), inputs[MAX_OPERANDS] = {0};
    bool backward = node->operands[count - 1]->weight > node->operands[0]->weight;
    for (int turn = 0; turn < count; turn++) {
        int i = backward ? count - 1 - turn : turn;
        bool single =
            (i == count - 1 && (form & SINGLE_RIGHT)) || (i == count - 2 && (form & SINGLE_LEFT));
        inputs[i] = single ? emit_leaf(compiler, node->operands[i], STEP_SINGLE)
                           : emit(compiler, node->operands[i]);
    }
    Plan *plan = compiler->plan;
    int index = add_step(plan, node, STEP_COMPUTE);
    PlanStep *step = &plan->steps[index];
    step->kernel = node->kernel->forms[form];
    for (int i = 0; i < MAX_OPERANDS; i++) {
        int input = inputs[i < count ? i : 0];
        step->operands[i] = (uint8_t)input;
        plan->steps[input].last_use = (uint8_t)index;
    }
    return index;
}

/* A step takes its register before its operands give theirs back, so a kernel's output never
 * overlaps its inputs. */
static inline bool assign_registers(Plan *plan) {
    unsigned available = (1U << PLAN_REGISTERS) - 1;
    for (int index = 0; index < plan->step_count; index++) {
        PlanStep *step = &plan->steps[index];
        if (step->kind <= STEP_SINGLE) continue;
        if (!available) return false;
        step->destination = (uint8_t)__builtin_ctz(available);
        available &= available - 1;
        int inputs = step->is_joined ? index : step->kind == STEP_COMPUTE ? MAX_OPERANDS : 0;
        for (int i = 0; i < inputs; i++) {
            const PlanStep *input = &plan->steps[step->is_joined ? i : step->operands[i]];
            if (input->kind > STEP_SINGLE && input->last_use == index)
                available |= 1U << input->destination;
        }
    }
    return true;
}

static inline bool try_compile(Plan *plan, Formula *const *outputs, int count, bool may_join) {
    Compiler compiler = {plan, outputs[0], false};
    plan->size = outputs[0]->size;
    plan->offsets = outputs[0]->offsets;
    plan->step_count = plan->axis_count = 0;
    plan->row_length = 0;
    plan->output_count = count;
    for (int i = 0; i < count; i++) plan->outputs[i] = (uint8_t)emit(&compiler, outputs[i]);
    for (int i = 0; i < count; i++) plan->steps[plan->outputs[i]].last_use = PLAN_MAX_STEPS;
    if (compiler.overflowed) return false;
    if (plan->axis_count > 1) plan_follow_rows(plan);
    if (plan->size >= SMALLEST_JOINED && plan->step_count > 3 && may_join) plan_join_steps(plan);
    return assign_registers(plan);
}

/* Outputs whose operands are all stored always fit. */
static __attribute__((cold)) bool compile_in_parts(Context *ctx, Plan *plan,
                                                   Formula *const *outputs, int count) {
    for (int output = 0; output < count; output++) {
        for (int i = 0; i < outputs[output]->operand_count; i++) {
            if (!node_settle(ctx, outputs[output]->operands[i])) return false;
        }
    }
    return plan_compile(ctx, plan, outputs, count);
}

bool plan_compile(Context *ctx, Plan *plan, Formula *const *outputs, int count) {
    return try_compile(plan, outputs, count, !ctx->plans_tiny_work) ||
           compile_in_parts(ctx, plan, outputs, count);
}
