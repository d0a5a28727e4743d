/* Reading a variable. It is read straight from its cell, so these mostly run if it is unbound or
 * lent. */
#include "interp/advice/advice.h"
#include "interp/eval/closure.h"
#include "interp/eval/compiler.h"
#include "interp/library/words.h"
#include "interp/values/version.h"

static Value run_local(const Node *node, Frame *frame) {
    Value *cell = variable_cell(node, frame);
    if (!value_recall(context_of(frame), cell)) return blame_node(node, frame);
    if (cell->kind != VALUE_UNBOUND) return value_retain(*cell);
    const char *name = node->ast->text.bytes;
    if (node->ast->is_python) {
        return fail_at(node, frame,
                       node->variable.is_captured ? NULL
                                                  : "a name that a function assigns to is its own, "
                                                    "unless it says `global` or `nonlocal`",
                       "`%s` is read before it has been given a value", name);
    }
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
    if (value.kind == VALUE_UNBOUND)
        value =
            (node->ast->is_python ? global_in_python : global_in_library)(frame->interp, global);
    if (value.kind == VALUE_UNBOUND) fail_unknown_name(node, frame);
    return value.kind > VALUE_FAILED ? value_retain(value) : blame_node(node, frame);
}

/* The library's own top-level names hold tsr's functions, which Python's built-ins must hide. */
static Value run_in_python_library(const Node *node, Frame *frame) {
    Value value = global_in_python(frame->interp, node->variable.global);
    return value.kind > VALUE_FAILED ? value_retain(value) : run_global(node, frame);
}

/* __name__ and __file__. */
static Value about_module(const Compiler *compiler, const char *name) {
    const char *path = program_source(compiler->program)->name, *slash = strrchr(path, '/');
    if (strcmp(name, "__file__") == 0) return value_string(compiler->ctx, path);
    if (compiler->module == &compiler->interp->main) return value_string(compiler->ctx, "__main__");
    path = slash ? slash + 1 : path;
    return value_string_bytes(compiler->ctx, path, strcspn(path, "."));
}

Node *compile_name(Compiler *compiler, const Ast *ast) {
    Node *node = new_node(compiler, ast, run_local, 0);
    if (!node || !resolve_name(compiler, ast, false, &node->variable)) return NULL;
    Global *global = node->variable.global;
    if (node->variable.is_reference) return node;
    if (node->variable.slot != NO_SLOT) {
        node->cell_mask = UINTPTR_MAX;
        node->cell_offset = (uintptr_t)node->variable.slot * sizeof(Value);
    } else if (ast->is_python && compiler->module == &compiler->interp->library) {
        node->run = run_in_python_library;
    } else {
        node->run = run_global;
        node_point_at(node, &global->value);
        if (ast->is_python && !global->value.kind && has_word("__name__ __file__", global->name)) {
            Value text = about_module(compiler, global->name);
            if (failed(text)) return NULL;
            global->value = text;
        }
    }
    return node;
}
