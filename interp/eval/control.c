/* Blocks, `if`, `return`, and statements that are expressions. */
#include "interp/advice/advice.h"
#include "interp/eval/compiler.h"
#include "interp/print/print.h"
#include "interp/python/python.h"
#include "interp/python/text/python_text.h"

static Value run_block(const Node *node, Frame *frame) {
    for (uint32_t i = 0; i < node->count; i++) {
        Value outcome = node->children[i]->run(node->children[i], frame);
        if (!goes_on(outcome)) return outcome;
    }
    return GO_ON;
}

static Fate fate_before_the_end(const Compiler *compiler, const Ast *statement, Fate fate) {
    bool is_hidden = statement->is_python && compiler->interp->console.shows_last_only;
    return fate == VALUE_IS_SHOWN && !is_hidden ? fate : VALUE_IS_DROPPED;
}

static Node *compile_block(Compiler *compiler, const Ast *ast, Fate fate) {
    if (ast->count == 1) return compile_statement(compiler, ast->children[0], fate);
    Node *node = new_node(compiler, ast, run_block, ast->count);
    for (uint32_t i = 0; node && i < ast->count; i++) {
        const Ast *statement = ast->children[i];
        Fate own = i + 1 < ast->count ? fate_before_the_end(compiler, statement, fate) : fate;
        node->children[i] = compile_statement(compiler, statement, own);
        if (!node->children[i]) return NULL;
    }
    return node;
}

/* The top level's first statement of Python takes the variables over. */
static Value run_first_python(const Node *node, Frame *frame) {
    Interp *interp = frame->interp;
    Module *module = (Module *)frame->prototype->module;
    if (!module_enter_python(interp, module)) return blame_node(node, frame);
    return node->children[0]->run(node->children[0], frame);
}

Node *compile_top_level(Compiler *compiler, const Ast *ast, Fate fate) {
    Node *body = compile_block(compiler, ast, fate);
    uint32_t first = 0;
    while (first < ast->count && !ast->children[first]->is_python) first++;
    /* A `def` is Python's wherever it stands, and does not change what follows it. */
    for (uint32_t i = first; i < ast->count; i++) {
        if (!ast->children[i]->is_python && ast->children[i]->kind != AST_FUNCTION) first = i + 1;
    }
    if (!body || first >= ast->count || !compiler->program->tree->ends_in_python) return body;
    Node **statement = ast->count == 1 ? &body : &body->children[first];
    Node *node = new_node(compiler, ast->children[first], run_first_python, 1);
    if (!node) return NULL;
    node->children[0] = *statement;
    *statement = node;
    return body;
}

static Value run_if(const Node *node, Frame *frame) {
    uint32_t i = 0;
    for (; i + 1 < node->count; i += 2) {
        int64_t test = eval_test(node->children[i], frame);
        if (test < 0) return FAILED;
        if (test) return node->children[i + 1]->run(node->children[i + 1], frame);
    }
    return i < node->count ? node->children[i]->run(node->children[i], frame) : GO_ON;
}

static Node *compile_if(Compiler *compiler, const Ast *ast, Fate fate) {
    Node *node = new_node(compiler, ast, run_if, ast->count);
    for (uint32_t i = 0; node && i < ast->count; i++) {
        const Ast *child = ast->children[i];
        node->children[i] = child->kind == AST_BLOCK ? compile_block(compiler, child, fate)
                                                     : compile_expression(compiler, child);
        if (!node->children[i]) return NULL;
    }
    return node;
}

/* Such as the value of [print(x) for x in xs]. */
static bool holds_nothing(Value value) {
    if (value.kind != VALUE_LIST) return is_none(value);
    for (int64_t i = 0; i < value.list->count; i++) {
        if (!is_none(value.list->items[i])) return false;
    }
    return true;
}

static Value run_dropped(const Node *node, Frame *frame) {
    SCOPED_VALUE value = eval_lazily(node->children[0], frame);
    if (failed(value)) return FAILED;
    return node->ast->is_python || holds_nothing(value) ? GO_ON : fail_dropped(node, frame, NULL);
}

static Value show(const Node *node, Frame *frame, Value given) {
    SCOPED_VALUE value = given;
    if (failed(value) || is_none(value)) return failed(value) ? FAILED : GO_ON;
    const Console *console = &frame->interp->console;
    bool shown = keep_going(context_of(frame)) &&
                 interp_set(frame->interp, "_", value_retain(value)) &&
                 (console->show ? console->show(console->host, value, node->ast->is_python)
                                : !node->ast->is_python || python_show(frame->interp, value));
    return shown ? GO_ON : blame_node(node, frame);
}

Value meet_fate(const Node *node, Frame *frame, Value value, Fate fate) {
    value = settle(node, frame, value);
    return fate == VALUE_IS_SHOWN ? show(node, frame, value) : value;
}

static Value run_shown(const Node *node, Frame *frame) {
    return show(node, frame, eval(node->children[0], frame));
}

static Value run_returned(const Node *node, Frame *frame) {
    return eval(node->children[0], frame);
}

static Node *compile_expression_statement(Compiler *compiler, const Ast *ast, Fate fate) {
    static const Run runs[] = {[VALUE_IS_DROPPED] = run_dropped,
                               [VALUE_IS_SHOWN] = run_shown,
                               [VALUE_IS_RETURNED] = run_returned};
    if (is_appending(ast)) return compile_appending(compiler, ast, fate);
    if (fate == VALUE_IS_DROPPED && ast->kind == AST_CALL && !ast->is_python)
        return compile_call(compiler, ast, true);
    bool is_remark =
        fate == VALUE_IS_DROPPED && (ast->kind == AST_STRING || ast->kind == AST_ELLIPSIS);
    if (is_remark) return new_node(compiler, ast, run_block, 0);
    Node *node = new_node(compiler, ast, runs[fate], 1);
    return node && (node->children[0] = compile_expression(compiler, ast)) ? node : NULL;
}

Node *compile_control(Compiler *compiler, const Ast *ast, Fate fate) {
    switch (ast->kind) {
    case AST_BLOCK: return compile_block(compiler, ast, fate);
    case AST_IF: return compile_if(compiler, ast, fate);
    case AST_GLOBAL:
    case AST_NONLOCAL: return new_node(compiler, ast, run_block, 0);
    /* A statement that gives a value returns it. */
    case AST_RETURN: return compile_expression(compiler, ast->children[0]);
    default: return compile_expression_statement(compiler, ast, fate);
    }
}
