/* Leaves, ownership, and what can be asked of a formula. */
#include "ops/fused/node.h"

Formula *formula_of(Context *ctx, Tensor *x) {
    if (!x) return NULL;
    Formula *node = node_new(ctx, NODE_TENSOR, x->dtype, x->ndim, x->shape, x->size, x->offsets);
    if (!node || (node->tensor = x->shared ? tensor_snapshot(ctx, x) : tensor_retain(x)))
        return node;
    formula_release(node);
    return NULL;
}

Formula *formula_of_scalar(Context *ctx, Scalar value) {
    Formula *node = node_new(ctx, NODE_CONSTANT, value.dtype, 0, NULL, 1, NULL);
    if (!node) return NULL;
    node->plain = value.plain;
    if (value.dtype == DTYPE_INT64 || value.dtype == DTYPE_FLOAT64) {
        memcpy(node->constant, &value.natural, sizeof value.natural);
    } else {
        scalar_store(value, value.dtype, node->constant);
    }
    return node;
}

Formula *formula_retain(Formula *formula) {
    if (formula) formula->refs++;
    return formula;
}

static inline void free_node(Formula *node) {
    if (node->kind == NODE_TENSOR) tensor_release(node->tensor);
    tensor_release(node->offsets);
    memory_give(node, node_bytes(node->ndim));
}

void formula_release(Formula *formula) {
    if (!formula || --formula->refs > 0) return;
    for (int i = 0; i < formula->operand_count; i++) formula_release(formula->operands[i]);
    free_node(formula);
}

Formula *nodes_release(Formula *const *formulas, int count) {
    for (int i = 0; i < count; i++) formula_release(formulas[i]);
    return NULL;
}

bool node_settle(Context *ctx, Formula *node) {
    if (node->operand_count == 0) return true;
    Tensor *value = formula_store(ctx, formula_retain(node));
    if (!value) return false;
    nodes_release(node->operands, node->operand_count);
    if (node->kind == NODE_SELECTION) {
        node->size = node->shape[0] = value->size;
        tensor_release(node->offsets);
        node->offsets = value->offsets ? tensor_retain(value->offsets) : NULL;
    }
    node->kind = NODE_TENSOR;
    node->operand_count = 0;
    node->weight = 1;
    node->tensor = value;
    return true;
}

Tensor *formula_settle(Context *ctx, Formula *formula) {
    return node_settle(ctx, formula) ? formula_store(ctx, formula_retain(formula)) : NULL;
}

Formula *formula_sized(Context *ctx, Formula *formula) {
    bool sized = !formula || formula->kind != NODE_SELECTION || node_settle(ctx, formula);
    return sized ? formula : nodes_release(&formula, 1);
}

DType formula_dtype(const Formula *formula) {
    return formula->dtype;
}

Shape formula_shape(const Formula *formula) {
    if (!formula->offsets) return shape_of(formula->ndim, formula->shape);
    Shape shape = {formula->ndim + 1, {formula->offsets->size - 1, RAGGED}};
    for (int axis = 1; axis < formula->ndim; axis++) shape.sizes[axis + 1] = formula->shape[axis];
    return shape;
}

int formula_rank(const Formula *formula) {
    return formula->ndim + (formula->offsets != NULL);
}

Tensor *formula_offsets(const Formula *formula) {
    return formula->offsets;
}

bool formula_is_selection(const Formula *formula) {
    return formula->kind == NODE_SELECTION;
}

bool formula_is_constant(const Formula *formula, Scalar *value) {
    if (formula->kind == NODE_CONSTANT) *value = node_scalar(formula);
    return formula->kind == NODE_CONSTANT;
}

Formula *selection_values(const Formula *selection) {
    return selection->operands[0];
}

Formula *selection_mask(const Formula *selection) {
    return selection->operands[1];
}

Tensor *formula_leaf(const Formula *formula) {
    return formula->kind == NODE_TENSOR ? formula->tensor : NULL;
}
