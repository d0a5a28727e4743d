/* Writing a formula into a shared tensor, whose snapshots the formula itself may hold. */
#include "ops/fused/node.h"
#include "ops/sharing.h"

/* Whether each snapshot of the buffer is the formula's alone, and is read before it is written. */
static bool can_write_directly(const Tensor *target, const Formula *formula) {
    if (formula->kind != NODE_KERNEL || !target->shared || target->buffer->release ||
        !(target->settable || tensor_elements_are_apart(target)))
        return false;
    for (const Tensor *view = target->buffer->views; !view->shared; view = view->next_view) {
        bool is_harmless =
            tensors_are_same_view(view, target) || !tensors_may_overlap(view, target);
        if (!is_harmless || view->refs != private_uses(formula, view)) return false;
    }
    return true;
}

bool formula_assign(Context *ctx, Tensor *target, Formula *formula) {
    if (formula && can_write_directly(target, formula))
        return formula_write_over(ctx, target, formula);
    SCOPED_TENSOR value = formula_store(ctx, formula);
    if (!value || !shared_make_writable(ctx, target)) return false;
    if (target->size > 0) {
        copy_strided(ctx, target->ndim, target->shape, dtype_size(target->dtype), target->data,
                     target->strides, value->data, value->strides);
    }
    return true;
}
