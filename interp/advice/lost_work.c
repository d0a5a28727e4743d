#include "interp/advice/advice.h"

#include <string.h>

Value fail_dropped(const Node *node, const Frame *frame, const Ast *subject) {
    Context *ctx = context_of(frame);
    const Ast *ast = node->ast;
    Snippet code = snippet_of(ast, source_of(frame), "...");
    fail(ctx, "this value is neither kept nor printed");
    if (subject && root_of(subject)->kind == AST_NAME) {
        hint(ctx,
             "functions give a new value and change nothing: write %s = %s to keep it, or print it",
             snippet_of(subject, source_of(frame), "x").text, code.text);
    } else if (ast->kind == AST_BINARY && ast->op == OPERATOR_EQUAL) {
        hint(ctx, "a single = assigns, and assert %s checks", code.text);
    } else {
        hint(ctx, "write %s%s, or print(%s)", frame->prototype->ast ? "return " : "y = ", code.text,
             code.text);
    }
    return blame_node(node, frame);
}

bool fail_outer_write(Context *ctx, const char *name) {
    fail(ctx, "a function cannot write into the outer name `%s`", name);
    return hint(ctx, "pass %s in and return it, then call as %s = f(%s)", name, name, name);
}

bool fail_loop_write(Context *ctx, const char *name) {
    fail(ctx, "this changes only the loop's own `%s`, which is never read again", name);
    return hint(ctx, "write through the container, as in for i in range(len(xs)) { xs[i] -= g }");
}

static bool fail_parameter_write(Context *ctx, const char *name) {
    fail(ctx, "this changes only the function's own `%s`, which is never read again", name);
    return hint(ctx, "end the function with return %s, and call it as x = f(x)", name);
}

/* A walk through a body in source order, following one name. */
typedef struct {
    const char *name;
    const Ast *unread; /* The last write, while no read has followed it. */
    int64_t reads;
} Watch;

static bool is_watched(const Watch *watch, const Ast *ast) {
    return ast->kind == AST_NAME && strcmp(ast->text.bytes, watch->name) == 0;
}

static const Ast *write_into(const Watch *watch, const Ast *target, bool is_update) {
    for (uint32_t i = 0; is_pattern(target) && i < target->count; i++) {
        const Ast *write = write_into(watch, target->children[i], is_update);
        if (write) return write;
    }
    if (is_pattern(target) || (target->kind == AST_NAME && !is_update)) return NULL;
    return is_watched(watch, root_of(target)) ? target : NULL;
}

static void follow(Watch *watch, const Ast *ast) {
    uint32_t targets = ast->kind == AST_ASSIGN || ast->kind == AST_AUGMENTED ? ast->count - 1 : 0;
    for (uint32_t i = 0; i < targets; i++) {
        const Ast *write = write_into(watch, ast->children[i], ast->kind == AST_AUGMENTED);
        if (!write) continue;
        watch->unread = write;
        return;
    }
    if (is_watched(watch, ast)) {
        watch->unread = NULL;
        watch->reads++;
    }
    int64_t reads_outside = watch->reads;
    for (uint32_t i = 0; i < ast->count; i++) {
        if (ast->kind == AST_FOR && i == 2) reads_outside = watch->reads;
        bool is_bound_here =
            ast->kind == AST_ASSIGN && i < targets && ast->children[i]->kind == AST_NAME;
        if (!is_bound_here) follow(watch, ast->children[i]);
    }
    if (targets == 1 && ast->kind == AST_ASSIGN && is_watched(watch, ast->children[0]))
        watch->unread = ast->children[0];
    bool is_loop = ast->kind == AST_FOR || ast->kind == AST_WHILE;
    if (is_loop && watch->reads > reads_outside) watch->unread = NULL;
}

static bool check_writes_are_read(Interp *interp, Program *program, const Ast *names,
                                  const Ast *body) {
    bool has_several = is_pattern(names) || names->kind == AST_PARAMETERS;
    for (uint32_t i = 0; has_several && i < names->count; i++) {
        if (!check_writes_are_read(interp, program, names->children[i], body)) return false;
    }
    if (has_several || names->text.length == 0 || strcmp(names->text.bytes, "_") == 0) return true;
    Watch watch = {.name = names->text.bytes};
    follow(&watch, body);
    if (!watch.unread) return true;
    Context *ctx = &interp->context;
    (names->kind == AST_NAME ? fail_loop_write : fail_parameter_write)(ctx, watch.name);
    trace_place(&interp->trace, &ctx->error, program, watch.unread->span, watch.unread->span);
    return false;
}

static bool check_within(Interp *interp, Program *program, const Ast *ast) {
    bool binds = (ast->kind == AST_FOR || ast->kind == AST_FUNCTION) && !ast->is_python;
    const Ast *body = binds ? ast->children[ast->kind == AST_FOR ? 2 : 1] : NULL;
    if (body && body->kind == AST_BLOCK &&
        !check_writes_are_read(interp, program, ast->children[0], body))
        return false;
    for (uint32_t i = 0; ast->kind >= AST_BLOCK && i < ast->count; i++) {
        if (!check_within(interp, program, ast->children[i])) return false;
    }
    return true;
}

bool advise_before_running(Interp *interp, Program *program) {
    return check_within(interp, program, program->tree->root);
}

/* Passes over the receivers of statements that append. */
static bool is_read(const Watch *watch, const Ast *ast, bool is_statement) {
    for (uint32_t i = is_statement && is_appending(ast); i < ast->count; i++) {
        if (is_read(watch, ast->children[i], ast->kind == AST_BLOCK)) return true;
    }
    return is_watched(watch, ast);
}

bool is_only_appended_to(const Ast *loop, const Ast *name) {
    Watch watch = {.name = name->text.bytes};
    return is_read(&watch, loop->children[0], false) && !is_read(&watch, loop->children[2], false);
}
