#include "interp/hosts/shared/lessons/intent.h"

#include "interp/hosts/shared/entry.h"
#include "interp/library/words.h"
#include "interp/values/dict.h"
#include "interp/values/program.h"

static bool is_named(const Ast *ast, const char *names) {
    return ast->kind == AST_NAME && has_word(names, ast->text.bytes);
}

static bool is_literal(const Ast *ast);

static bool are_literals(const Ast *ast, uint32_t first) {
    for (uint32_t i = first; i < ast->count; i++)
        if (!is_literal(ast->children[i])) return false;
    return true;
}

/* All that tsr itself writes when it shows a value. */
static bool is_literal(const Ast *ast) {
    static const char wrappers[] = "array seq int8 int16 int32 int64 uint8 uint16 uint32 uint64 "
                                   "float16 bfloat16 float32 float64 complex64 complex128";
    switch (ast->kind) {
    case AST_INTEGER:
    case AST_FLOAT:
    case AST_IMAGINARY:
    case AST_STRING:
    case AST_BOOL:
    case AST_NONE: return true;
    case AST_NAME: return is_named(ast, "nan inf");
    case AST_TUPLE:
    case AST_LIST:
    case AST_DICT:
    case AST_PAIR: return are_literals(ast, 0);
    case AST_UNARY: return ast->op == OPERATOR_NEGATE && are_literals(ast, 0);
    case AST_BINARY:
        return (ast->op == OPERATOR_ADD || ast->op == OPERATOR_SUBTRACT) &&
               ast->children[1]->kind == AST_IMAGINARY && are_literals(ast, 0);
    case AST_CALL: return is_named(ast->children[0], wrappers) && are_literals(ast, 1);
    default: return false;
    }
}

static bool is_look_into(Interp *interp, const Ast *owner, const char *attribute) {
    if (owner->kind != AST_NAME) return false;
    Value value = interp_get(interp, owner->text.bytes);
    return has_word("shape ndim size dtype", attribute) ||
           (value.kind == VALUE_DICT && dict_find_name(value.dict, attribute) >= 0);
}

static bool is_look(Interp *interp, const Ast *ast) {
    if (ast->kind == AST_ATTRIBUTE) return is_look_into(interp, ast->children[0], ast->text.bytes);
    if (ast->kind == AST_CALL) return is_named(ast->children[0], "help vars exit quit");
    return ast->kind == AST_NAME;
}

static Intent intent_of_block(Interp *interp, const Ast *block) {
    if (!block || block->count == 0) return INTENT_LOOK;
    if (block->count > 1) return INTENT_COMPUTE;
    const Ast *only = block->children[0];
    return is_literal(only) ? INTENT_LITERAL : is_look(interp, only) ? INTENT_LOOK : INTENT_COMPUTE;
}

Intent intent_of(Interp *interp, const char *entry) {
    SCOPED_TEXT code = {0};
    entry_expand(interp, &code, entry);
    Program *program = program_parse(interp_context(interp), "", text_string(&code), code.length,
                                     (SyntaxOptions){.first_line = 1});
    Intent intent = program ? intent_of_block(interp, program->tree->root) : INTENT_COMPUTE;
    program_release(program);
    return intent;
}
