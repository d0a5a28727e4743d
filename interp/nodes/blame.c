/* Giving an error its place in the user's source. Library code is passed over. */
#include "interp/nodes/node.h"

#include <stdio.h>
#include <string.h>

static bool needs_place(const Frame *frame) {
    const Interp *interp = frame->interp;
    return !in_library(frame) && !trace_has_place(&interp->trace, &interp->context.error);
}

/* A call points at its function's name, and a subscript at its brackets. */
static Span caret_of(const Ast *ast) {
    if (ast->kind == AST_INDEX) return (Span){ast->operator_span.start, ast->span.end};
    if (ast->kind != AST_CALL) return ast->operator_span;
    const Ast *callee = ast->children[0];
    return callee->kind == AST_ATTRIBUTE ? callee->operator_span : callee->span;
}

Value blame_node(const Node *node, const Frame *frame) {
    return blame_operands(node, frame, 0, NULL, NULL);
}

Value blame_operands(const Node *node, const Frame *frame, int count, Node *const *operands,
                     const Value *values) {
    if (!needs_place(frame)) return FAILED;
    Trace *trace = &frame->interp->trace;
    trace_place(trace, &context_of(frame)->error, frame->prototype->program, node->ast->span,
                caret_of(node->ast));
    for (int i = 0; i < count; i++) trace_note(trace, operands[i]->ast->span, values[i]);
    return FAILED;
}

Value blame_call(const Node *node, const Frame *frame, Value callee) {
    if (needs_place(frame) || in_library(frame)) return blame_node(node, frame);
    trace_call(&frame->interp->trace, frame->prototype->program, caret_of(node->ast),
               public_name(function_name(callee)));
    return FAILED;
}

Value fail_at(const Node *node, const Frame *frame, const char *advice, const char *format, ...) {
    va_list args;
    va_start(args, format);
    fail_with_list(context_of(frame), format, args);
    va_end(args);
    if (advice) hint(context_of(frame), "%s", advice);
    return blame_node(node, frame);
}

bool warn_at_node(const Node *node, const Frame *frame, const Error *warning, int count,
                  Node *const *operands, const Value *values) {
    Trace trace = {0};
    trace_place(&trace, warning, frame->prototype->program, node->ast->span, caret_of(node->ast));
    for (int i = 0; i < count; i++) trace_note(&trace, operands[i]->ast->span, values[i]);
    SCOPED_TEXT text = {0};
    trace_write(&text, &trace, warning, "warning", frame->interp->console.error_colour);
    trace_clear(&trace);
    return interp_write(frame->interp, STREAM_ERROR, &text);
}

Snippet snippet_of(const Ast *ast, const Source *source, const char *fallback) {
    Snippet snippet;
    size_t length = span_length(ast->span);
    const char *text = source->text + ast->span.start;
    bool fits = length < sizeof snippet.text && !memchr(text, '\n', length);
    snprintf(snippet.text, sizeof snippet.text, "%.*s", (int)(fits ? length : strlen(fallback)),
             fits ? text : fallback);
    return snippet;
}
