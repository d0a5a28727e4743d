#include "interp/hosts/command/free_name.h"

#include "interp/values/program.h"

#include <string.h>

static bool is_named(const Ast *ast, const char *name) {
    return strcmp(ast->text.bytes, name) == 0;
}

typedef bool (*Question)(const Ast *ast, const char *name);

static bool any_child(const Ast *ast, Question question, const char *name) {
    for (uint32_t i = 0; i < ast->count; i++) {
        if (question(ast->children[i], name)) return true;
    }
    return false;
}

/* A write to an element or a field reads the name. */
static bool target_binds(const Ast *ast, const char *name) {
    if (ast->kind == AST_NAME) return is_named(ast, name);
    return (ast->kind == AST_TUPLE || ast->kind == AST_LIST || ast->kind == AST_STAR) &&
           any_child(ast, target_binds, name);
}

/* In the scope that the node stands in. */
static bool assigns(const Ast *ast, const char *name) {
    uint32_t targets = 0;
    switch (ast->kind) {
    case AST_LAMBDA: return false;
    case AST_FUNCTION:
    case AST_PARAMETER:
    case AST_REST:
    case AST_OPTIONS: return is_named(ast, name);
    case AST_WITH: return target_binds(ast->children[1], name) || any_child(ast, assigns, name);
    case AST_ASSIGN: targets = ast->count - 1; break;
    case AST_FOR:
    case AST_WALRUS:
    case AST_IMPORT:
    case AST_IMPORTED: targets = 1; break;
    default: break;
    }
    for (uint32_t i = 0; i < targets; i++) {
        if (target_binds(ast->children[i], name)) return true;
    }
    return any_child(ast, assigns, name);
}

static bool clause_binds(const Ast *ast, const char *name) {
    return ast->kind == AST_FOR_CLAUSE && target_binds(ast->children[0], name);
}

static bool reads(const Ast *ast, const char *name) {
    if (ast->kind == AST_NAME) return is_named(ast, name);
    if ((ast->kind == AST_FUNCTION || ast->kind == AST_LAMBDA) && any_child(ast, assigns, name))
        return reads(ast->children[0], name);
    if (any_child(ast, clause_binds, name)) return reads(ast->children[1]->children[1], name);
    return any_child(ast, reads, name);
}

static bool reads_freely(const Ast *root, const char *name) {
    return reads(root, name) && !assigns(root, name);
}

static bool has_key(const Ast *ast, const char *key) {
    if ((ast->kind == AST_STRING || ast->kind == AST_ATTRIBUTE) && is_named(ast, key)) return true;
    for (uint32_t i = 0; i < ast->count; i++) {
        const Ast *child = ast->children[i];
        bool is_method = ast->kind == AST_CALL && i == 0 && child->kind == AST_ATTRIBUTE;
        if (has_key(is_method ? child->children[0] : child, key)) return true;
    }
    return false;
}

static bool ask(Context *ctx, const char *code, Question question, const char *name) {
    Program *program =
        program_parse(ctx, "-e", code, strlen(code), (SyntaxOptions){.first_line = 1});
    bool answer = program && program->tree->root && question(program->tree->root, name);
    program_release(program);
    return answer;
}

bool code_reads_free_name(Context *ctx, const char *code, const char *name) {
    return ask(ctx, code, reads_freely, name);
}

bool code_has_key(Context *ctx, const char *code, const char *key) {
    return ask(ctx, code, has_key, key);
}
