/* `del`, `raise`, `with` and `:=`. */
#include "interp/eval/compiler.h"
#include "interp/eval/subscript.h"
#include "interp/eval/unpack.h"
#include "interp/python/python.h"

static bool delete_name(const Node *name, Frame *frame) {
    Value *cell = variable_cell(name, frame);
    if (cell->kind == VALUE_UNBOUND)
        return !failed(fail_at(name, frame, NULL, "there is no variable `%s` to delete",
                               name->ast->text.bytes));
    cell_set(cell, UNBOUND);
    return true;
}

static bool delete_target(const Node *target, Frame *frame) {
    if (target->ast->kind == AST_NAME) return delete_name(target, frame);
    SCOPED_VALUE object = eval(target->children[0], frame);
    SCOPED_ITEMS entries;
    items_start(&entries);
    return !failed(object) && eval_entries(target, frame, &entries) &&
           (python_delete_item(frame->interp, object, entries.count, entries.values) ||
            !failed(blame_node(target, frame)));
}

static Value run_delete(const Node *node, Frame *frame) {
    for (uint32_t i = 0; i < node->count; i++) {
        if (!delete_target(node->children[i], frame)) return FAILED;
    }
    return GO_ON;
}

static Node *compile_delete(Compiler *compiler, const Ast *ast) {
    for (uint32_t i = 0; i < ast->count; i++) {
        const Ast *target = ast->children[i];
        if (target->kind == AST_ATTRIBUTE)
            return refuse(compiler, target, "tsr cannot delete an attribute");
        if (target->kind == AST_NAME || ast->is_python) continue;
        refuse(compiler, target, "outside Python code, `del` takes only variables");
        hint(compiler->ctx, "x = delete(x, i) leaves out positions, and d = drop(d, key) a key");
        return NULL;
    }
    return node_with_children(compiler, ast, run_delete);
}

static Value run_raise(const Node *node, Frame *frame) {
    Interp *interp = frame->interp;
    SCOPED_VALUE error = eval(node->children[0], frame);
    if (is_callable(error)) cell_set(&error, call_value(interp, error, 0, NULL));
    SCOPED_VALUE raised =
        failed(error) ? FAILED : python_special(interp, error, "__raise__", 0, NULL);
    if (failed(raised)) return blame_node(node, frame);
    return fail_at(node, frame, "write raise ValueError(\"what is wrong\")",
                   "`raise` needs an exception, not %s", describe(error).text);
}

/* Whether the manager takes the error as expected, as pytest.raises does. FAILED if asking failed.
 */
static Value is_expected(Interp *interp, Value manager, const Error *error) {
    SCOPED_VALUE judge =
        error->kind == ERROR_INVALID ? object_member(manager, "__expects__") : UNBOUND;
    if (judge.kind == VALUE_UNBOUND) return value_bool(false);
    SCOPED_VALUE message = value_string(&interp->context, error->message);
    return failed(message) ? FAILED : call_value(interp, judge, 1, &message);
}

/* The body's error outlives the call that leaves. */
static Value leave(const Node *node, Frame *frame, Value manager, Value outcome) {
    Context *ctx = context_of(frame);
    Error cause = ctx->error;
    bool was_interrupted = ctx->interrupted;
    ctx->interrupted = false;
    Value expected = failed(outcome) ? is_expected(frame->interp, manager, &cause) : NONE;
    if (expected.kind == VALUE_BOOL && expected.integer) outcome = GO_ON;
    SCOPED_VALUE left =
        failed(expected) ? FAILED : python_special(frame->interp, manager, "__exit__", 0, NULL);
    ctx->interrupted |= was_interrupted;
    if (failed(outcome) && !failed(expected)) ctx->error = cause;
    if (failed(left)) cell_set(&outcome, blame_node(node->children[0], frame));
    return outcome;
}

static Value run_with(const Node *node, Frame *frame) {
    const Node *target = node->children[1], *body = node->children[2];
    SCOPED_VALUE manager = eval(node->children[0], frame);
    Value entered =
        failed(manager) ? FAILED : python_special(frame->interp, manager, "__enter__", 0, NULL);
    if (entered.kind == VALUE_UNBOUND) {
        return fail_at(node->children[0], frame,
                       "it takes open(...), np.errstate(...) and np.printoptions(...)",
                       "`with` cannot take %s", describe(manager).text);
    }
    if (failed(entered)) return blame_node(node->children[0], frame);
    bool has_target = target->ast->kind != AST_OMITTED;
    if (!has_target) value_release(entered);
    bool is_bound = !has_target || bind_names(target, frame, entered);
    return leave(node, frame, manager,
                 is_bound ? body->run(body, frame) : blame_node(target, frame));
}

static Node *compile_with(Compiler *compiler, const Ast *ast, Fate fate) {
    Node *node = new_node(compiler, ast, run_with, 3);
    bool compiled = node && (node->children[0] = compile_expression(compiler, ast->children[0])) &&
                    (node->children[1] = compile_expression(compiler, ast->children[1])) &&
                    (node->children[2] = compile_statement(compiler, ast->children[2], fate));
    return compiled ? node : NULL;
}

static Value run_walrus(const Node *node, Frame *frame) {
    Value value = eval(node->children[1], frame);
    if (!failed(value)) cell_set(variable_cell(node->children[0], frame), value_retain(value));
    return value;
}

Node *compile_python_statement(Compiler *compiler, const Ast *ast, Fate fate) {
    switch (ast->kind) {
    case AST_DELETE: return compile_delete(compiler, ast);
    case AST_RAISE: return node_with_children(compiler, ast, run_raise);
    case AST_WITH: return compile_with(compiler, ast, fate);
    default: return node_with_children(compiler, ast, run_walrus);
    }
}
