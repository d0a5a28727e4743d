/* Running a formula into a tensor: a new one, or the one that it replaces. */
#include "ops/fused/node.h"
#include "ops/kernels/move.h"
#include "ops/parallel.h"

typedef enum {
    WRITE_DIRECT,  /* The last kernel writes the result. */
    WRITE_COPIED,  /* From a register, since the result is also an operand. */
    WRITE_STREAMED /* From a register, past the caches, which spares reading the result first. */
} WriteMode;

typedef struct {
    const Plan *plan;
    char *data;
    int element_size;
    WriteMode mode;
    int64_t chunk;
} Store;

static void store_range(const Store *store, PlanScratch *scratch, int64_t start, int64_t end) {
    int size = store->element_size;
    if (store->mode == WRITE_DIRECT) {
        plan_write(store->plan, scratch, start, end - start, store->data + start * size);
        return;
    }
    for (; start < end; start += PLAN_BLOCK) {
        int64_t count = min_int(PLAN_BLOCK, end - start);
        const void *block = NULL;
        plan_run(store->plan, scratch, start, count, &block);
        if (store->mode == WRITE_STREAMED) {
            move_kernels()->stream(store->data + start * size, block, count * size);
        } else {
            memcpy(store->data + start * size, block, (size_t)(count * size));
        }
    }
}

static void store_chunk(void *job, int64_t task, __attribute__((unused)) int worker) {
    const Store *store = job;
    PlanScratch scratch;
    plan_begin(store->plan, &scratch);
    int64_t start = task * store->chunk;
    store_range(store, &scratch, start, min_int(start + store->chunk, store->plan->size));
    if (store->mode == WRITE_STREAMED) move_kernels()->end_streams();
}

static bool fill(Context *ctx, const Plan *plan, Tensor *result) {
    if (plan->size <= PLAN_BLOCK) {
        PlanScratch scratch;
        plan_begin(plan, &scratch);
        plan_write(plan, &scratch, 0, plan->size, result->data);
        return true;
    }
    WriteMode mode = tensor_bytes(result) >= STREAM_BYTES ? WRITE_STREAMED : WRITE_DIRECT;
    Store store = {plan, result->data, dtype_size(result->dtype), mode, chunk_size(plan->size)};
    return parallel_run(ctx, chunk_count(plan->size, store.chunk), plan->size, store_chunk, &store);
}

static Tensor *compute(Context *ctx, Formula *formula) {
    Plan plan;
    if (!plan_compile(ctx, &plan, &formula, 1)) return NULL;
    Tensor *result = tensor_new(ctx, formula->dtype, formula->ndim, formula->shape);
    if (!result) return NULL;
    if (formula->offsets) result->offsets = tensor_retain(formula->offsets);
    if (fill(ctx, &plan, result)) return result;
    tensor_release(result);
    return NULL;
}

Tensor *formula_store(Context *ctx, Formula *formula) {
    if (!formula) return NULL;
    Tensor *result = formula->kind == NODE_TENSOR      ? tensor_retain(formula->tensor)
                     : formula->kind == NODE_SELECTION ? selection_store(ctx, formula)
                                                       : compute(ctx, formula);
    formula_release(formula);
    return result;
}

/* The references to x that only this formula can reach. */
static int64_t private_uses(const Formula *node, const Tensor *x) {
    if (node->refs > 1) return 0;
    int64_t uses = node->kind == NODE_TENSOR && node->tensor == x;
    for (int i = 0; i < node->operand_count; i++) uses += private_uses(node->operands[i], x);
    return uses;
}

static bool can_overwrite(const Tensor *x, const Formula *formula) {
    if (formula->kind != NODE_KERNEL || x->dtype != formula->dtype || x->ndim != formula->ndim)
        return false;
    if (x->offsets != formula->offsets || x->previous_view || x->next_view || x->buffer->release)
        return false;
    for (int axis = 0; axis < x->ndim; axis++) {
        if (x->shape[axis] != formula->shape[axis]) return false;
    }
    return tensor_is_contiguous(x) && x->refs == 1 + private_uses(formula, x);
}

static bool overwrite(Context *ctx, Tensor *target, Formula *formula) {
    Plan plan;
    if (!plan_compile(ctx, &plan, &formula, 1) || !keep_going(ctx)) return false;
    Store store = {&plan, target->data, dtype_size(target->dtype), WRITE_COPIED,
                   chunk_size(plan.size)};
    parallel_commit(ctx, chunk_count(plan.size, store.chunk), plan.size, store_chunk, &store);
    return true;
}

bool formula_overwrite(Context *ctx, Tensor **target, Formula *formula) {
    if (formula && can_overwrite(*target, formula)) {
        bool written = overwrite(ctx, *target, formula);
        formula_release(formula);
        return written;
    }
    Tensor *value = formula_store(ctx, formula);
    if (!value) return false;
    tensor_release(*target);
    *target = value;
    return true;
}
