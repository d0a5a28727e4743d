/* What reading and writing through brackets share. */
#ifndef TSR_INTERP_EVAL_SUBSCRIPT_H
#define TSR_INTERP_EVAL_SUBSCRIPT_H

#include "interp/eval/items.h"
#include "ops/element.h"
#include "ops/index/mask.h"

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

/* These run any INDEX and any SLICE node. */
Value run_subscript(const Node *node, Frame *frame);
Value run_slice(const Node *node, Frame *frame);

/* Of a value with axes. */
static inline Elements elements_of(Value x) {
    return x.kind == VALUE_FORMULA ? (Elements){.formula = x.formula} : STORED(x.tensor);
}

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

/* The same for x[entry] of a vector. */
ALWAYS_INLINE char *vector_element(Words x, Words entry) {
    const Tensor *vector = (const Tensor *)x.bits;
    bool applies = kind_of(x) == VALUE_TENSOR && kind_of(entry) == VALUE_INT && vector->ndim == 1;
    return LIKELY(applies) ? element_along(vector, vector->data, 0, entry.bits) : NULL;
}

/* The kind of value that has an element's own 64 bits, or else VALUE_UNBOUND. */
ALWAYS_INLINE ValueKind unboxed_kind(DType dtype) {
    return dtype == DTYPE_FLOAT64 ? VALUE_FLOAT : dtype == DTYPE_INT64 ? VALUE_INT : VALUE_UNBOUND;
}

ALWAYS_INLINE Value element_value(Context *ctx, DType dtype, const char *element) {
    ValueKind kind = unboxed_kind(dtype);
    if (kind == VALUE_UNBOUND) return value_of_scalar(ctx, scalar_load(dtype, element));
    return value_of((Words){kind, element_bits(element)});
}

#endif
