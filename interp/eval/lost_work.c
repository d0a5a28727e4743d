#include "interp/eval/lost_work.h"

#include <string.h>

static const Ast *root_of(const Ast *place) {
    while (place->kind == AST_INDEX || place->kind == AST_ATTRIBUTE) place = place->children[0];
    return place;
}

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

static bool is_pattern(const Ast *target) {
    return target->kind == AST_TUPLE || target->kind == AST_LIST || target->kind == AST_STAR;
}

bool check_write_is_local(Compiler *compiler, const Ast *target, bool is_update) {
    for (uint32_t i = 0; is_pattern(target) && i < target->count; i++) {
        if (!check_write_is_local(compiler, target->children[i], is_update)) return false;
    }
    const Scope *scope = compiler->scope;
    if (is_pattern(target) || !scope->outer || (target->kind == AST_NAME && !is_update))
        return true;
    const char *name = root_of(target)->text.bytes;
    int slot = scope_find(scope, name);
    if (slot != NO_SLOT && scope->slots[slot].outer_slot == NO_SLOT) return true;
    refuse(compiler, target, "a function cannot write into the outer name `%s`", name);
    return hint(compiler->ctx, "pass %s in and return it, then call as %s = f(%s)", name, name,
                name);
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

bool check_writes_are_read(Compiler *compiler, const Ast *names, const Ast *body) {
    for (uint32_t i = 0; is_pattern(names) && i < names->count; i++) {
        if (!check_writes_are_read(compiler, names->children[i], body)) return false;
    }
    if (is_pattern(names) || body->kind != AST_BLOCK || strcmp(names->text.bytes, "_") == 0)
        return true;
    const char *name = names->text.bytes;
    Watch watch = {.name = name};
    follow(&watch, body);
    if (!watch.unread) return true;
    if (names->kind == AST_NAME) {
        refuse(compiler, watch.unread,
               "this changes only the loop's own `%s`, which is never read again", name);
        return hint(compiler->ctx,
                    "write through the container, as in for i in range(len(xs)) { xs[i] -= g }");
    }
    refuse(compiler, watch.unread,
           "this changes only the function's own `%s`, which is never read again", name);
    return hint(compiler->ctx, "end the function with return %s, and call it as x = f(x)", name);
}
