/* Writing a formula into a shared tensor, whose snapshots the formula itself may hold. */
#include "ops/fused/node.h"
#include "ops/sharing.h"

/* A write in place leaves alone what only the formula holds, and reads before it is written. */
static bool is_harmless(const Tensor *snapshot, const Tensor *target, const Formula *formula) {
    return (tensors_are_same_view(snapshot, target) || !tensors_may_overlap(snapshot, target)) &&
           snapshot->refs == private_uses(formula, snapshot);
}

/* Whether the snapshots that are in the way cost less to move than the value does to store and
 * copy, as the row and the column of `m -= outer(m[:, k], m[k])` do. */
static bool is_worth_writing_directly(const Tensor *target, const Formula *formula) {
    if (formula->kind != NODE_KERNEL || !target->shared || target->buffer->release ||
        !(target->settable || tensor_elements_are_apart(target)))
        return false;
    int64_t allowed = target->size / 2;
    for (const Tensor *view = target->buffer->views; !view->shared; view = view->next_view) {
        if (!is_harmless(view, target, formula) && (allowed -= view->size) < 0) return false;
    }
    return true;
}

static bool clear_the_way(Context *ctx, const Tensor *target, const Formula *formula) {
    for (Tensor *view = target->buffer->views, *next; !view->shared; view = next) {
        next = view->next_view;
        if (!is_harmless(view, target, formula) && !tensor_move_out(ctx, view)) return false;
    }
    return true;
}

bool formula_assign(Context *ctx, Tensor *target, Formula *formula) {
    if (formula && is_worth_writing_directly(target, formula)) {
        if (clear_the_way(ctx, target, formula)) return formula_write_over(ctx, target, formula);
        formula_release(formula);
        return false;
    }
    SCOPED_TENSOR value = formula_store(ctx, formula);
    if (!value || !shared_make_writable(ctx, target)) return false;
    if (target->size > 0) {
        copy_strided(ctx, target->ndim, target->shape, dtype_size(target->dtype), target->data,
                     target->strides, value->data, value->strides);
    }
    return true;
}
