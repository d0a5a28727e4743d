/* Running a formula into a tensor: a new one, or the one that it replaces. */
#include "ops/base/parallel.h"
#include "ops/discard.h"
#include "ops/fused/gather.h"
#include "ops/fused/node.h"
#include "ops/kernels/move.h"

typedef enum {
    WRITE_DIRECT,    /* The last kernel writes the result. */
    WRITE_SCATTERED, /* Into a strided view. */
    WRITE_STREAMED   /* From a register, past the caches, which spares reading the result first. */
} WriteMode;

/* A task is a tile of the result, seen as a matrix. That is one long row, unless an operand is
 * transposed: then a tile's rows share the cache lines of that operand. */
typedef struct {
    const Plan *plan;
    const Tensor *result;
    int element_size;
    WriteMode mode;
    int64_t rows, columns, tile_rows, tile_columns;
    const PlanAxis *axes; /* A strided view's. */
    int axis_count;
} Store;

static Store lay_out_store(const Plan *plan, const Tensor *result, WriteMode mode) {
    Store store = {plan,
                   result,
                   dtype_size(result->dtype),
                   mode,
                   .rows = 1,
                   .columns = plan->size,
                   .tile_rows = 1,
                   .tile_columns = chunk_size(plan->size)};
    int64_t distance = plan_reuse_distance(plan);
    if (distance) {
        store.rows = plan->size / distance;
        store.columns = distance;
        store.tile_rows = TILE_ROWS;
        store.tile_columns = TILE_COLUMNS;
    }
    return store;
}

static int64_t tile_count(const Store *store) {
    return chunk_count(store->rows, store->tile_rows) *
           chunk_count(store->columns, store->tile_columns);
}

/* Streams whole blocks, even where rows cut them, since a part of a cache line is slow to stream.
 */
static void stream_block(const Store *store, PlanScratch *scratch, int64_t start, int64_t count,
                         char *to) {
    _Alignas(64) char joined[PLAN_BLOCK * MAX_ELEMENT_SIZE];
    const void *block = joined;
    if (plan_stretch(scratch, start, count) < count) {
        plan_write(store->plan, scratch, start, count, joined);
    } else {
        plan_run(store->plan, scratch, start, count, &block);
    }
    move_kernels()->stream(to, block, count * store->element_size);
}

static void store_run(const Store *store, PlanScratch *scratch, int64_t start, int64_t count) {
    char *data = store->result->data;
    if (store->mode == WRITE_DIRECT) {
        plan_write(store->plan, scratch, start, count, data + start * store->element_size);
    } else if (store->mode == WRITE_SCATTERED) {
        scatter_plan(store->plan, scratch, start, count, data, store->axes, store->axis_count);
    } else {
        for (int64_t at = start; at < start + count; at += scratch->pace) {
            stream_block(store, scratch, at, min_int(scratch->pace, start + count - at),
                         data + at * store->element_size);
        }
    }
}

static void store_tile(void *job, int64_t task, __attribute__((unused)) int worker) {
    const Store *store = job;
    PlanScratch scratch;
    plan_begin(store->plan, &scratch);
    plan_lengthen_blocks(store->plan, &scratch);
    if (store->rows > 1) scratch.ahead = 0;
    int64_t down = chunk_count(store->rows, store->tile_rows);
    int64_t top = task % down * store->tile_rows, left = task / down * store->tile_columns;
    int64_t width = min_int(store->tile_columns, store->columns - left);
    for (int64_t row = top; row < min_int(top + store->tile_rows, store->rows); row++)
        store_run(store, &scratch, row * store->columns + left, width);
    if (store->mode == WRITE_STREAMED) move_kernels()->end_streams();
}

static bool fill(Context *ctx, const Plan *plan, Tensor *result) {
    if (plan->size <= PLAN_BLOCK) {
        PlanScratch scratch;
        plan_begin(plan, &scratch);
        plan_write(plan, &scratch, 0, plan->size, result->data);
        return true;
    }
    Store store = lay_out_store(
        plan, result, tensor_bytes(result) >= STREAM_BYTES ? WRITE_STREAMED : WRITE_DIRECT);
    return parallel_run_apart(ctx, tile_count(&store), plan_work(plan), store_tile, &store);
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

int64_t private_uses(const Formula *node, const Tensor *x) {
    if (node->refs > 1) return 0;
    int64_t uses = node->kind == NODE_TENSOR && node->tensor == x;
    for (int i = 0; i < node->operand_count; i++) uses += private_uses(node->operands[i], x);
    return uses;
}

static bool can_overwrite(const Tensor *x, const Formula *formula) {
    if (formula->kind != NODE_KERNEL || x->dtype != formula->dtype || x->ndim != formula->ndim)
        return false;
    if (x->offsets != formula->offsets || x->previous_view || x->next_view) return false;
    if (x->buffer->release && !x->settable) return false;
    for (int axis = 0; axis < x->ndim; axis++) {
        if (x->shape[axis] != formula->shape[axis]) return false;
    }
    return tensor_is_contiguous(x) && x->refs == 1 + private_uses(formula, x);
}

bool plan_is_slow(const Context *ctx, const Plan *plan) {
    enum { LONGEST_WAIT = 400000000, COST_OF_COPY = 8, SURELY_QUICK = 10000 };
    if (plan->size < SURELY_QUICK) return false;
    int cost = 0;
    for (const PlanStep *step = plan->steps; step < plan->steps + plan->step_count; step++)
        cost +=
            step->kind == STEP_COMPUTE ? kernel_cost(step->source->kernel) : step->axis_count > 0;
    return cost > COST_OF_COPY && plan->size / ctx->threads > LONGEST_WAIT / cost;
}

bool overwrite_through_copy(Context *ctx, Tensor *target, Formula *formula) {
    SCOPED_TENSOR value = compute(ctx, formula);
    if (!value) return false;
    copy_strided(ctx, target->ndim, target->shape, dtype_size(target->dtype), target->data,
                 target->strides, value->data, value->strides);
    return true;
}

static bool overwrite(Context *ctx, Tensor *target, Formula *formula) {
    Plan plan;
    if (!plan_compile(ctx, &plan, &formula, 1) || !keep_going(ctx)) return false;
    if (plan_is_slow(ctx, &plan)) return overwrite_through_copy(ctx, target, formula);
    bool is_contiguous = tensor_is_contiguous(target);
    PlanAxis axes[MAX_AXES];
    Store store = lay_out_store(&plan, target, is_contiguous ? WRITE_DIRECT : WRITE_SCATTERED);
    store.axes = axes;
    if (!is_contiguous) store.axis_count = merged_axes(target, axes);
    parallel_commit(ctx, tile_count(&store), plan_work(&plan), store_tile, &store);
    return true;
}

bool formula_write_over(Context *ctx, Tensor *target, Formula *formula) {
    bool written = formula && overwrite(ctx, target, formula);
    formula_release(formula);
    return written;
}

bool formula_overwrite(Context *ctx, Tensor **target, Formula *formula) {
    if (formula && can_overwrite(*target, formula))
        return formula_write_over(ctx, *target, formula);
    Tensor *value = formula_store(ctx, formula);
    if (!value) return false;
    ((*target)->refs == 1 ? tensor_discard : tensor_release)(*target);
    *target = value;
    return true;
}
