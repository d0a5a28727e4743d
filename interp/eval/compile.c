/* Sends each kind of syntax to the file that compiles it. */
#include "interp/debug/debug.h"
#include "interp/eval/compiler.h"

static const Value never_bound = {.kind = VALUE_UNBOUND};

void node_point_at(Node *node, const Value *cell) {
    node->cell_mask = 0;
    node->cell_offset = (uintptr_t)cell;
}

bool has_effects(const Ast *ast) {
    for (uint32_t i = 0; i < ast->count; i++) {
        if (has_effects(ast->children[i])) return true;
    }
    return ast->kind == AST_CALL || ast->kind == AST_WALRUS || ast->kind == AST_LIST_FOR;
}

static bool is_repeatable(const Ast *ast) {
    bool is_operator = ast->kind == AST_UNARY || ast->kind == AST_BINARY;
    if (ast->count && !is_operator && ast->kind != AST_INDEX && ast->kind != AST_ATTRIBUTE)
        return false;
    for (uint32_t i = 0; i < ast->count; i++) {
        if (!is_repeatable(ast->children[i])) return false;
    }
    return ast->kind != AST_INDEX || (ast->count == 2 && !ast->trailing_comma);
}

Node *new_node(Compiler *compiler, const Ast *ast, Run run, uint32_t count) {
    Node *node =
        program_alloc(compiler->ctx, compiler->program, 1, sizeof *node + count * sizeof(Node *));
    if (!node) return NULL;
    node->run = run;
    node->ast = ast;
    node->count = count;
    node->caller =
        (compiler->program->is_library ? 0 : CALLER_IS_USER) | (ast->is_python ? 0 : CALLER_IS_TSR);
    node->is_lendable = !ast->is_python && root_of(ast)->kind == AST_NAME && is_repeatable(ast);
    node_point_at(node, &never_bound);
    return node;
}

Node *node_with_children(Compiler *compiler, const Ast *ast, Run run) {
    Node *node = new_node(compiler, ast, run, ast->count);
    for (uint32_t i = 0; node && i < ast->count; i++) {
        node->children[i] = compile_expression(compiler, ast->children[i]);
        if (!node->children[i]) return NULL;
    }
    return node;
}

Node *with_name(Compiler *compiler, Node *node, const Ast *named) {
    if (!node) return NULL;
    Value name = value_string_bytes(compiler->ctx, named->text.bytes, named->text.length);
    node->constant = program_keep(compiler->ctx, compiler->program, name);
    return failed(node->constant) ? NULL : node;
}

void *refuse(Compiler *compiler, const Ast *ast, const char *format, ...) {
    va_list args;
    va_start(args, format);
    fail_with_list(compiler->ctx, format, args);
    va_end(args);
    trace_place(&compiler->interp->trace, &compiler->ctx->error, compiler->program, ast->span,
                ast->span);
    return NULL;
}

static bool is_logic(const Ast *ast) {
    return ast->op == OPERATOR_AND || ast->op == OPERATOR_OR || ast->op == OPERATOR_NOT;
}

Node *compile_expression(Compiler *compiler, const Ast *ast) {
    switch (ast->kind) {
    case AST_NAME: return compile_name(compiler, ast);
    case AST_FSTRING:
    case AST_FIELD: return compile_formatted(compiler, ast);
    case AST_TUPLE:
    case AST_LIST:
    case AST_SET:
    case AST_DICT: return compile_collection(compiler, ast);
    case AST_GENERATOR: return compile_generator(compiler, ast);
    case AST_WALRUS: return compile_python_statement(compiler, ast, VALUE_IS_DROPPED);
    case AST_LIST_FOR:
    case AST_SET_FOR:
    case AST_DICT_FOR: return compile_comprehension(compiler, ast);
    case AST_UNARY:
    case AST_BINARY: return (is_logic(ast) ? compile_logic : compile_operator)(compiler, ast);
    case AST_CHAIN:
    case AST_CONDITIONAL: return compile_logic(compiler, ast);
    case AST_CALL:
        return ast->is_python ? compile_python_call(compiler, ast)
                              : compile_call(compiler, ast, false);
    case AST_INDEX:
    case AST_SLICE: return compile_subscript(compiler, ast);
    case AST_ATTRIBUTE: return compile_attribute(compiler, ast);
    case AST_LAMBDA:
        return compile_function(compiler, ast, ast->is_python ? "<lambda>" : "<function>");
    /* The node around these reads their children itself. */
    case AST_KEYWORD: return with_name(compiler, node_with_children(compiler, ast, NULL), ast);
    case AST_PAIR:
    case AST_STAR:
    case AST_DOUBLE_STAR:
    case AST_LINK: return node_with_children(compiler, ast, NULL);
    default: return compile_atom(compiler, ast);
    }
}

static Node *compile_by_kind(Compiler *compiler, const Ast *ast, Fate fate) {
    switch (ast->kind) {
    case AST_ASSERT: return compile_assert(compiler, ast);
    case AST_ASSIGN: return compile_assignment(compiler, ast);
    case AST_AUGMENTED: return compile_update(compiler, ast);
    case AST_FUNCTION: return compile_definition(compiler, ast);
    case AST_IMPORT:
    case AST_IMPORT_FROM: return compile_import(compiler, ast);
    case AST_DELETE:
    case AST_RAISE:
    case AST_WITH: return compile_python_statement(compiler, ast, fate);
    case AST_WHILE:
    case AST_FOR:
    case AST_BREAK:
    case AST_CONTINUE: return compile_loop(compiler, ast);
    default: return compile_control(compiler, ast, fate);
    }
}

Node *compile_statement(Compiler *compiler, const Ast *ast, Fate fate) {
    if (!keep_going(compiler->ctx)) return NULL;
    if (ast->is_echoed && fate == VALUE_IS_DROPPED) fate = VALUE_IS_SHOWN;
    Node *node = compile_by_kind(compiler, ast, fate);
    if (ast->kind == AST_BLOCK) return node;
    return list_for_probing(compiler->interp, compiler->program, node, ast);
}
