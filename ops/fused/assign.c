/* Writing a formula into a shared tensor, whose snapshots the formula itself may hold. */
#include "ops/fused/node.h"
#include "ops/sharing.h"

enum { IN_THE_WAY = -1 };

/* How many rows a write in place must lag behind for a snapshot's sake. Only what the formula alone
 * holds can stay in the buffer. */
static int64_t lag_for(const Tensor *snapshot, const Tensor *target, const Formula *formula) {
    if (snapshot->refs != private_uses(formula, snapshot)) return IN_THE_WAY;
    if (tensors_are_same_view(snapshot, target) || !tensors_may_overlap(snapshot, target)) return 0;
    int64_t reach = snapshot->size > target->size / 2 ? reach_in_rows(snapshot, target) : 0;
    return reach ? reach : IN_THE_WAY;
}

/* The lag of a write in place. It is IN_THE_WAY unless the snapshots that are so cost less to move
 * than the value does to store and copy, as the row and the column of `m -= outer(m[:, k], m[k])`
 * do. */
static int64_t choose_lag(const Tensor *target, const Formula *formula, bool *must_move) {
    if (formula->kind != NODE_KERNEL || !target->shared || target->buffer->release ||
        !(target->settable || tensor_elements_are_apart(target)))
        return IN_THE_WAY;
    int64_t allowed = target->size / 2, longest = 0;
    for (const Tensor *view = target->buffer->views; !view->shared; view = view->next_view) {
        int64_t lag = lag_for(view, target, formula);
        if (lag == IN_THE_WAY && (allowed -= view->size) < 0) return IN_THE_WAY;
        *must_move |= lag == IN_THE_WAY;
        longest = max_int(longest, lag);
    }
    return longest;
}

static bool clear_the_way(Context *ctx, const Tensor *target, const Formula *formula) {
    for (Tensor *view = target->buffer->views, *next; !view->shared; view = next) {
        next = view->next_view;
        if (lag_for(view, target, formula) == IN_THE_WAY && !tensor_move_out(ctx, view))
            return false;
    }
    return true;
}

bool formula_assign(Context *ctx, Tensor *target, Formula *formula) {
    bool must_move = false;
    const int64_t lag = formula ? choose_lag(target, formula, &must_move) : IN_THE_WAY;
    if (lag != IN_THE_WAY) {
        bool is_clear = !must_move || clear_the_way(ctx, target, formula);
        if (is_clear && lag == 0) return formula_write_over(ctx, target, formula);
        bool written = is_clear && write_lagging(ctx, target, formula, lag);
        formula_release(formula);
        return written;
    }
    SCOPED_TENSOR value = formula_store(ctx, formula);
    if (!value || !shared_make_writable(ctx, target)) return false;
    if (target->size > 0) {
        copy_strided(ctx, target->ndim, target->shape, dtype_size(target->dtype), target->data,
                     target->strides, value->data, value->strides);
    }
    return true;
}
