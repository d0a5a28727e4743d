/* Reading x[...] and x.name. */
#include "interp/eval/subscript.h"

#include "interp/eval/compiler.h"
#include "interp/eval/unknown.h"
#include "interp/index_value.h"
#include "ops/fused/direct.h"

#include <string.h>

bool eval_entries(const Node *node, Frame *frame, Items *entries) {
    if (has_no_entries(node->ast)) return true;
    for (uint32_t i = 1; i < node->count; i++) {
        if (!items_add_node(entries, node->children[i], frame))
            return !failed(blame_node(node, frame));
    }
    if (entries->count != 1 || entries->values[0].kind != VALUE_LIST || is_lone_entry(node->ast))
        return true;
    /* In x[i,] the list is one entry, where in x[i] it would be all of them. */
    Value positions = value_of_tensor(value_to_array(context_of(frame), entries->values[0]));
    cell_set(&entries->values[0], positions);
    return !failed(blame_if_failed(node, frame, positions));
}

bool is_element_mask(Value x, Value mask) {
    if (!has_axes(x) || !has_axes(mask) || value_element_dtype(mask) != DTYPE_BOOL) return false;
    Shape shape = value_shape(x), mask_shape = value_shape(mask);
    bool has_wide_steps = shape.ndim > 2 && shape.sizes[1] == RAGGED;
    return shape_equal(&shape, &mask_shape) && !has_wide_steps;
}

static Value select_elements(Context *ctx, Value x, Value mask) {
    Tensor *chosen;
    if (!ctx->plans_tiny_work && x.kind == VALUE_TENSOR && mask.kind == VALUE_TENSOR &&
        direct_select(ctx, x.tensor, mask.tensor, &chosen)) {
        return value_of_tensor(chosen);
    }
    if (!is_element_mask(x, mask)) return UNBOUND;
    Formula *values = value_to_formula(ctx, x);
    return value_of_formula(
        formula_select(ctx, values, values ? value_to_formula(ctx, mask) : NULL));
}

/* Consumes both, and either may be a formula. */
static __attribute__((noinline)) Value subscript_once(const Node *node, Frame *frame, Value x,
                                                      Value entry) {
    Context *ctx = context_of(frame);
    Value result = failed(entry)     ? FAILED
                   : has_axes(entry) ? select_elements(ctx, x, entry)
                                     : UNBOUND;
    if (result.kind == VALUE_UNBOUND) {
        x = settle(node->children[0], frame, x);
        if (!failed(x)) entry = settle(node->children[1], frame, entry);
        result = failed(x) || failed(entry) ? FAILED : value_subscript(ctx, x, 1, &entry);
    }
    if (failed(result)) blame_operands(node, frame, 2, node->children, (Value[]){x, entry});
    value_release(x);
    value_release(entry);
    return result;
}

static Value run_one_entry(const Node *node, Frame *frame) {
    Value x = eval_lazily(node->children[0], frame);
    if (failed(x)) return FAILED;
    Value entry = eval_lazily(node->children[1], frame), result;
    const char *element = element_at(x, 1, &entry);
    if (element) {
        result = blame_if_failed(node, frame,
                                 element_value(context_of(frame), x.tensor->dtype, element));
    } else if (x.kind == VALUE_LIST && entry.kind == VALUE_INT &&
               (uint64_t)entry.integer < (uint64_t)x.list->count) {
        result = value_retain(x.list->items[entry.integer]);
    } else {
        return subscript_once(node, frame, x, entry);
    }
    value_release(x);
    return result;
}

static Value run_entries(const Node *node, Frame *frame) {
    Context *ctx = context_of(frame);
    SCOPED_VALUE x = eval(node->children[0], frame);
    SCOPED_ITEMS entries;
    items_start(&entries);
    if (failed(x) || !eval_entries(node, frame, &entries)) return FAILED;
    const char *element = element_at(x, entries.count, entries.values);
    Value result = element ? element_value(ctx, x.tensor->dtype, element)
                           : value_subscript(ctx, x, entries.count, entries.values);
    return failed(result) ? blame_operands(node, frame, 1, node->children, &x) : result;
}

/* where(c)[0], which in NumPy takes the indices out of a tuple. */
static Value run_first_of_where(const Node *node, Frame *frame) {
    Value x = eval(node->children[0], frame);
    if (x.kind != VALUE_TENSOR)
        return failed(x) ? FAILED : subscript_once(node, frame, x, value_int(0));
    value_release(x);
    Snippet flags = snippet_of(node->children[0]->ast->children[1], source_of(frame), "c");
    fail(context_of(frame),
         "where(c)[0] is ambiguous: NumPy gives a tuple, and tsr the indices themselves");
    hint(context_of(frame), "where(%s) gives all the indices, and first(where(%s)) the first one",
         flags.text, flags.text);
    return blame_node(node, frame);
}

static bool is_first_of_where(const Ast *ast) {
    const Ast *call = ast->children[0], *entry = ast->children[1];
    return call->kind == AST_CALL && call->count == 2 && call->children[1]->kind != AST_STAR &&
           call->children[0]->kind == AST_NAME &&
           strcmp(call->children[0]->text.bytes, "where") == 0 && entry->kind == AST_INTEGER &&
           entry->integer == 0;
}

static Value run_slice(const Node *node, Frame *frame) {
    SCOPED_VALUE start = eval(node->children[0], frame);
    SCOPED_VALUE stop = failed(start) ? FAILED : eval(node->children[1], frame);
    SCOPED_VALUE step = failed(stop) ? FAILED : eval(node->children[2], frame);
    if (failed(step)) return FAILED;
    return blame_if_failed(node, frame, slice_of_bounds(context_of(frame), start, stop, step));
}

Node *compile_subscript(Compiler *compiler, const Ast *ast) {
    if (ast->kind == AST_SLICE)
        return fold_constants(compiler, node_with_children(compiler, ast, run_slice));
    if (!is_lone_entry(ast)) return node_with_children(compiler, ast, run_entries);
    return node_with_children(compiler, ast,
                              is_first_of_where(ast) ? run_first_of_where : run_one_entry);
}

static Value read_attribute(const Node *node, Frame *frame, Value x) {
    Context *ctx = context_of(frame);
    if (x.kind == VALUE_DICT && (!x.dict->module || dict_find(x.dict, node->constant) >= 0)) {
        Value member = dict_get(ctx, x.dict, node->constant);
        if (failed(member) && dict_find(x.dict, node->constant) < 0)
            hint_foreign_member(ctx, node->constant.string->bytes);
        return member;
    }
    Value result = value_attribute(ctx, x, node->attribute);
    if (result.kind != VALUE_UNBOUND) return result;
    fail_unknown_attribute(frame, x, node->constant.string->bytes);
    return FAILED;
}

static Value run_attribute(const Node *node, Frame *frame) {
    SCOPED_VALUE x = eval(node->children[0], frame);
    if (failed(x)) hint_unquoted_path(context_of(frame), node->ast, source_of(frame));
    return failed(x) ? FAILED : blame_if_failed(node, frame, read_attribute(node, frame, x));
}

Node *compile_attribute(Compiler *compiler, const Ast *ast) {
    Node *node = with_name(compiler, node_with_children(compiler, ast, run_attribute), ast);
    if (node) node->attribute = attribute_named(ast->text.bytes);
    return node;
}
