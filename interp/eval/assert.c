/* `assert`. In tsr code, a tensor of bools asserts each of its elements. */
#include "interp/debug/debug.h"
#include "interp/eval/compiler.h"
#include "interp/print/print.h"
#include "interp/python/text/python_text.h"
#include "interp/values/tagged.h"

static Value fail_with_message(const Node *node, Frame *frame, const char *operands) {
    Context *ctx = context_of(frame);
    SCOPED_VALUE message = eval(node->children[1], frame);
    if (failed(message)) return FAILED;
    SCOPED_TEXT text = {0};
    text_add(&text, is_none(message) ? "assertion failed" : "assertion failed: ");
    bool written = is_none(message) ||
                   (node->ast->is_python ? python_write(frame->interp, &text, message, false)
                                         : print_str(ctx, &text, message));
    if (written && text_check(ctx, &text)) fail(ctx, "%s", text_string(&text));
    blame_node(node->children[0], frame);
    trace_detail(&frame->interp->trace, operands);
    return FAILED;
}

/* Consumes the value of the test. */
static NEVER_INLINE Value judge(const Node *node, Frame *frame, Value given) {
    const Node *test = node->children[0];
    SCOPED_VALUE verdict = given;
    bool is_each = !node->ast->is_python && has_axes(verdict_of(verdict)) &&
                   value_element_dtype(verdict) == DTYPE_BOOL;
    Value truth =
        truth_of(test, frame,
                 is_each ? call_named(frame->interp, "all", 1, &verdict) : value_retain(verdict));
    if (failed(truth) || truth.integer) return failed(truth) ? FAILED : GO_ON;
    SCOPED_TEXT operands = {0};
    if (!in_library(frame) && !describe_assertion(&operands, node, frame, verdict))
        return blame_node(test, frame);
    return fail_with_message(node, frame, text_string(&operands));
}

static Value run_assert(const Node *node, Frame *frame) {
    Value verdict = node->children[0]->run(node->children[0], frame);
    return LIKELY(verdict.kind == VALUE_BOOL && verdict.integer) ? GO_ON
                                                                 : judge(node, frame, verdict);
}

/* The test may call a function that comes back to this statement. */
static Value run_keeping_operands(const Node *node, Frame *frame) {
    Assertion *assertion = node->assertion;
    Value kept[MOST_KEPT_OPERANDS], *outer = assertion->kept;
    for (int i = 0; i < assertion->count; i++) kept[i] = UNBOUND;
    assertion->kept = kept;
    Value outcome = run_assert(node, frame);
    assertion->kept = outer;
    for (int i = 0; i < assertion->count; i++) value_release(kept[i]);
    return outcome;
}

Node *compile_assert(Compiler *compiler, const Ast *ast) {
    Node *node = node_with_children(compiler, ast, run_assert);
    if (!node || compiler->program->is_library) return node;
    if (!keep_operands(compiler->ctx, compiler->program, node)) return NULL;
    if (node->assertion->count) node->run = run_keeping_operands;
    return node;
}
