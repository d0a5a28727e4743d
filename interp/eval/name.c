/* Reading a variable. It is read straight from its cell, so these mostly run if it is unbound or
 * lent. */
#include "interp/advice/advice.h"
#include "interp/eval/compiler.h"
#include "interp/values/version.h"

static Value run_local(const Node *node, Frame *frame) {
    Value *cell = cell_of(node, frame);
    if (!value_recall(context_of(frame), cell)) return blame_node(node, frame);
    if (cell->kind != VALUE_UNBOUND) return value_retain(*cell);
    const char *name = node->ast->text.bytes;
    if (node->variable.is_captured) {
        return fail_at(node, frame,
                       "a function takes the values of outer variables when it is made, so make it "
                       "later, or use `fn` for one that calls itself",
                       "`%s` had no value yet when this function was made", name);
    }
    return fail_at(node, frame,
                   "a name that a function assigns to is its own; pass an outer value in as an "
                   "argument, and return the new one",
                   "`%s` is read before this function has given it a value", name);
}

static Value run_global(const Node *node, Frame *frame) {
    Global *global = node->variable.global;
    Value value = value_recall(context_of(frame), &global->value) ? global->value : FAILED;
    if (value.kind == VALUE_UNBOUND) value = global_in_library(frame->interp, global);
    if (value.kind == VALUE_UNBOUND) fail_unknown_name(frame, global->name);
    return value.kind > VALUE_FAILED ? value_retain(value) : blame_node(node, frame);
}

Node *compile_name(Compiler *compiler, const Ast *ast) {
    Node *node = new_node(compiler, ast, run_local, 0);
    if (!node || !resolve_name(compiler, ast, false, &node->variable)) return NULL;
    if (node->variable.slot == NO_SLOT) {
        node->run = run_global;
        node_point_at(node, &node->variable.global->value);
    } else {
        node->cell_mask = UINTPTR_MAX;
        node->cell_offset = (uintptr_t)node->variable.slot * sizeof(Value);
    }
    return node;
}
