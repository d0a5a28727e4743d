/* What reading and writing through brackets share. */
#ifndef TSR_INTERP_EVAL_SUBSCRIPT_H
#define TSR_INTERP_EVAL_SUBSCRIPT_H

#include "interp/eval/items.h"
#include "ops/element.h"

/* x[()], which as a value would be x[[]]. */
static inline bool has_no_entries(const Ast *ast) {
    const Ast *entry = ast->children[1];
    return ast->count == 2 && !ast->trailing_comma && entry->kind == AST_TUPLE && entry->count == 0;
}

/* Whether an INDEX has one entry, with no comma or star. */
static inline bool is_lone_entry(const Ast *ast) {
    return ast->count == 2 && !ast->trailing_comma && ast->children[1]->kind != AST_STAR &&
           !has_no_entries(ast);
}

/* Adds the entries of an INDEX node. */
bool eval_entries(const Node *node, Frame *frame, Items *entries);

/* Whether `mask` has one bool for each element of `x`. Either may be a formula. */
bool is_element_mask(Value x, Value mask);

/* The element of a plain tensor that one integer for each axis names, or NULL. */
ALWAYS_INLINE char *element_at(Value x, int count, const Value *entries) {
    if (x.kind != VALUE_TENSOR || x.tensor->ndim != count) return NULL;
    char *element = x.tensor->data;
    for (int axis = 0; element && axis < count; axis++) {
        if (entries[axis].kind != VALUE_INT) return NULL;
        element = element_along(x.tensor, element, axis, entries[axis].integer);
    }
    return element;
}

ALWAYS_INLINE Value element_value(Context *ctx, DType dtype, const char *element) {
    if (dtype == DTYPE_FLOAT64)
        return (Value){.kind = VALUE_FLOAT, .integer = element_bits(element)};
    if (dtype == DTYPE_INT64) return (Value){.kind = VALUE_INT, .integer = element_bits(element)};
    return value_of_scalar(ctx, scalar_load(dtype, element));
}

/* Writes a number that fits. False, with nothing done and no error, for any other value. */
ALWAYS_INLINE bool element_write(DType dtype, char *element, Value value) {
    if ((dtype == DTYPE_FLOAT64 && value.kind == VALUE_FLOAT) ||
        (dtype == DTYPE_INT64 && value.kind == VALUE_INT)) {
        element_set_bits(element, value.integer);
        return true;
    }
    if (!is_number(value) || !scalar_fits(value_scalar(value), dtype)) return false;
    scalar_store(value_scalar(value), dtype, element);
    return true;
}

#endif
