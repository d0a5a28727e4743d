/* Joining operands under a kernel or a mask: the shape, and which operands to store first. */
#include "ops/fused/node.h"

/* An operand that broadcasting would compute again and again is stored, unless it is large and
 * repeats only a few times. */
enum { ALWAYS_STORED = 1 << 18, REPEATS_WORTH_STORING = 16 };

/* Whether a plain operand looks like a reduction of the batch that lost its time axis. */
static bool lacks_time_axis(const Formula *plain, const Formula *batch) {
    return !plain->offsets && plain->ndim == batch->ndim &&
           plain->shape[0] == batch->offsets->size - 1;
}

static bool hint_for_batches(Context *ctx, Formula *const *operands, int count,
                             const Formula *batch) {
    for (int i = 0; i < count; i++) {
        if (!lacks_time_axis(operands[i], batch)) continue;
        return hint(ctx, "for one value per sequence, reduce with keepdims=True, or add the time "
                         "axis with v[:, None]");
    }
    return hint(ctx, "a batch's time axis (None) matches only 1, or a batch of the same lengths");
}

/* Turns the shape that users see into that of the packed steps. */
static bool pack_shape(Context *ctx, Shape *shape, Formula *const *operands, int count,
                       const Formula *batch) {
    for (int i = 0; i < count; i++) {
        if (!operands[i]->offsets) continue;
        if (formula_rank(operands[i]) != shape->ndim ||
            shape->sizes[0] != batch->offsets->size - 1) {
            Shape own = formula_shape(operands[i]);
            fail(ctx, "cannot broadcast a batch of shape %s to %s",
                 shape_text(own.ndim, own.sizes).text, shape_text(shape->ndim, shape->sizes).text);
            return hint(ctx, "a batch keeps its sequences on axis 0 and time on axis 1; add later "
                             "axes with s[..., None]");
        }
    }
    shape->ndim--;
    shape->sizes[0] = batch->shape[0];
    memmove(shape->sizes + 1, shape->sizes + 2, (size_t)(shape->ndim - 1) * sizeof(int64_t));
    return true;
}

static Formula *broadcast_node(Context *ctx, DType dtype, Formula *const *operands, int count) {
    const Formula *batch = NULL;
    for (int i = 0; i < count; i++) {
        if (!operands[i]->offsets) continue;
        if (batch && !offsets_check_same(ctx, batch->offsets, operands[i]->offsets)) return NULL;
        if (!batch) batch = operands[i];
    }
    Shape shape = formula_shape(operands[0]);
    for (int i = 1; i < count; i++) {
        Shape next = formula_shape(operands[i]);
        if (shape_broadcast(ctx, &shape, &next, &shape)) continue;
        if (batch) hint_for_batches(ctx, operands, count, batch);
        return NULL;
    }
    int64_t size = 0;
    if (batch && !pack_shape(ctx, &shape, operands, count, batch)) return NULL;
    if (!shape_count(ctx, shape.ndim, shape.sizes, &size)) return NULL;
    return node_new(ctx, NODE_KERNEL, dtype, shape.ndim, shape.sizes, size,
                    batch ? batch->offsets : NULL);
}

/* The operand whose shape the others have too, unless they have no axes. Else NULL. */
static inline const Formula *shared_shape(Formula *const *operands, int count) {
    const Formula *model = operands[0];
    for (int i = 1; i < count; i++) {
        if (model->ndim == 0) {
            model = operands[i];
        } else if (operands[i]->ndim > 0 && !nodes_same_shape(model, operands[i])) {
            return NULL;
        }
    }
    return model;
}

static inline bool is_worth_storing(const Formula *operand, const Formula *whole) {
    return operand->size < whole->size &&
           (operand->size <= ALWAYS_STORED || operand->size <= whole->size / REPEATS_WORTH_STORING);
}

/* Stores the operands that repeat, and then the heaviest until the node fits a plan. */
static inline bool lighten(Context *ctx, Formula *node) {
    for (;;) {
        int weight = 1;
        Formula *heaviest = node->operands[0];
        for (int i = 0; i < node->operand_count; i++) {
            Formula *operand = node->operands[i];
            if (operand->operand_count && is_worth_storing(operand, node) &&
                !node_settle(ctx, operand))
                return false;
            if (operand->weight > heaviest->weight) heaviest = operand;
            weight += operand->weight;
        }
        node->weight = (uint8_t)weight;
        if (weight <= MAX_WEIGHT) return true;
        if (!node_settle(ctx, heaviest)) return false;
    }
}

Formula *node_of_kernel(Context *ctx, const KernelEntry *kernel, Formula *const *operands,
                        int count) {
    const Formula *model = shared_shape(operands, count);
    Formula *node = model ? node_new(ctx, NODE_KERNEL, kernel->result, model->ndim, model->shape,
                                     model->size, model->offsets)
                          : broadcast_node(ctx, kernel->result, operands, count);
    if (!node) return nodes_release(operands, count);
    node->kernel = kernel;
    node->operand_count = (uint8_t)count;
    node->operands[0] = operands[0];
    node->operands[1] = operands[count > 1];
    node->operands[2] = operands[count - 1];
    return lighten(ctx, node) ? node : nodes_release(&node, 1);
}

static __attribute__((cold)) bool check_mask(Context *ctx, const Formula *values,
                                             const Formula *mask) {
    Shape expected = formula_shape(values), given = formula_shape(mask);
    if (mask->dtype != DTYPE_BOOL)
        return fail(ctx, "a mask must be bool, not %s", dtype_name(mask->dtype));
    if (!shape_equal(&expected, &given) || (values->offsets && values->ndim > 1)) {
        return fail(ctx, "a mask of shape %s cannot select from shape %s",
                    shape_text(given.ndim, given.sizes).text,
                    shape_text(expected.ndim, expected.sizes).text);
    }
    return !values->offsets || offsets_check_same(ctx, values->offsets, mask->offsets);
}

Formula *formula_select(Context *ctx, Formula *values, Formula *mask) {
    Formula *operands[] = {formula_sized(ctx, values), formula_sized(ctx, mask)};
    if (!operands[0] || !operands[1]) return nodes_release(operands, 2);
    bool surely_fits =
        mask->dtype == DTYPE_BOOL && !values->offsets && nodes_same_shape(values, mask);
    if (!surely_fits && !check_mask(ctx, values, mask)) return nodes_release(operands, 2);
    Formula *node =
        node_new(ctx, NODE_SELECTION, values->dtype, 1, &(int64_t){-1}, -1, values->offsets);
    if (!node) return nodes_release(operands, 2);
    node->operand_count = 2;
    node->operands[0] = values;
    node->operands[1] = mask;
    return node;
}
