/* Running a formula with its axes in another order. */
#include "ops/fused/node.h"
#include "ops/view.h"

#include <stdlib.h>

/* Below this, everything is in cache and the order does not matter. */
enum { SMALLEST_REORDERED = 4096 };

static Formula *permute_within(Context *ctx, Formula *node, const Formula *whole,
                               const int *order) {
    if (node->kind == NODE_CONSTANT) return formula_retain(node);
    if (node->kind == NODE_TENSOR) {
        SCOPED_TENSOR full = tensor_broadcast(ctx, node->tensor, whole->ndim, whole->shape);
        SCOPED_TENSOR permuted = full ? tensor_permute(ctx, full, order) : NULL;
        return formula_of(ctx, permuted);
    }
    Formula *operands[MAX_OPERANDS];
    for (int i = 0; i < node->operand_count; i++) {
        operands[i] = permute_within(ctx, node->operands[i], whole, order);
        if (!operands[i]) return nodes_release(operands, i);
    }
    return node_of_kernel(ctx, node->kernel, operands, node->operand_count);
}

Formula *formula_permute(Context *ctx, Formula *formula, const int *order) {
    formula = formula_sized(ctx, formula);
    Formula *permuted = formula ? permute_within(ctx, formula, formula, order) : NULL;
    formula_release(formula);
    return permuted;
}

/* The axes of x from the largest stride to the smallest. Returns whether any moved. */
static bool find_memory_order(const Tensor *x, int *order) {
    bool moved = false;
    for (int axis = 0; axis < x->ndim; axis++) {
        int at = axis;
        for (; at > 0 && llabs(x->strides[order[at - 1]]) < llabs(x->strides[axis]); at--)
            order[at] = order[at - 1];
        order[at] = axis;
        moved |= at != axis;
    }
    return moved;
}

static bool spans_whole(const Tensor *x, const Formula *whole) {
    for (int axis = 0; axis < x->ndim; axis++) {
        if (x->strides[axis] == 0 && x->shape[axis] > 1) return false;
    }
    return x->ndim == whole->ndim && x->size == whole->size;
}

/* Counts the full-size operands that are out of order, and sets `order` to the last one's. A
 * contiguous operand outvotes them all. */
static int vote_on_order(const Formula *node, const Formula *whole, int *order) {
    if (node->kind == NODE_TENSOR && spans_whole(node->tensor, whole))
        return formula_memory_order(node, order) ? 1 : -MAX_WEIGHT;
    int votes = 0;
    for (int i = 0; i < node->operand_count; i++)
        votes += vote_on_order(node->operands[i], whole, order);
    return votes;
}

bool formula_memory_order(const Formula *formula, int *order) {
    if (formula->ndim < 2) return false;
    if (formula->kind == NODE_TENSOR)
        return !tensor_is_contiguous(formula->tensor) && find_memory_order(formula->tensor, order);
    return formula->size >= SMALLEST_REORDERED && formula->kind == NODE_KERNEL &&
           !formula->offsets && vote_on_order(formula, formula, order) > 0;
}

Tensor *formula_store_any_order(Context *ctx, Formula *formula) {
    int order[MAX_AXES], inverse[MAX_AXES];
    if (!formula || formula->kind != NODE_KERNEL || !formula_memory_order(formula, order))
        return formula_store(ctx, formula);
    for (int axis = 0; axis < formula->ndim; axis++) inverse[order[axis]] = axis;
    SCOPED_TENSOR stored = formula_store(ctx, formula_permute(ctx, formula, order));
    return stored ? tensor_permute(ctx, stored, inverse) : NULL;
}
