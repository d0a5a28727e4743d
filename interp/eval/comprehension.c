/* [item for ...] and {key: value for ...}. Their variables are slots of the enclosing frame. */
#include "interp/eval/compiler.h"
#include "interp/eval/unpack.h"

static bool run_clauses(const Node *node, uint32_t at, Frame *frame, Value result);

/* A dict that is made from `d.items()` or `d.keys()` keeps the metadata of d. */
static bool keep_metadata(const Node *source, Frame *frame, Value result) {
    bool is_method = source->ast->kind == AST_CALL && source->count == 1 &&
                     source->ast->children[0]->kind == AST_ATTRIBUTE &&
                     source->children[0]->ast->kind == AST_NAME;
    const char *method =
        is_method && source->constant.kind == VALUE_STRING ? source->constant.string->bytes : "";
    if (strcmp(method, "items") != 0 && strcmp(method, "keys") != 0) return true;
    SCOPED_VALUE walked = eval(source->children[0], frame);
    if (walked.kind == VALUE_DICT) dict_inherit_note(result, walked.dict);
    return !failed(walked);
}

static bool run_for_clause(const Node *node, uint32_t at, Frame *frame, Value result) {
    Context *ctx = context_of(frame);
    const Node *target = node->children[at]->children[0], *source = node->children[at]->children[1];
    if (result.kind == VALUE_DICT && !keep_metadata(source, frame, result)) return false;
    SCOPED_VALUE items = eval(source, frame);
    if (result.kind == VALUE_DICT && items.kind == VALUE_DICT)
        dict_inherit_note(result, items.dict);
    Walk walk;
    if (!walk_start_lazily(ctx, &walk, &items)) return !failed(blame_node(source, frame));
    for (Value item; (item = walk_step(ctx, &walk)).kind != VALUE_UNBOUND;) {
        if (!bind_names(target, frame, item) || is_interrupted(node, frame) ||
            !run_clauses(node, at + 1, frame, result)) {
            return false;
        }
    }
    return true;
}

static bool run_clauses(const Node *node, uint32_t at, Frame *frame, Value result) {
    if (at == node->count) {
        if (result.kind == VALUE_DICT) return add_dict_entry(node->children[0], frame, result);
        return list_push(context_of(frame), result, eval(node->children[0], frame));
    }
    const Node *clause = node->children[at];
    if (clause->ast->kind == AST_FOR_CLAUSE) return run_for_clause(node, at, frame, result);
    int64_t test = eval_test(clause->children[0], frame);
    return test >= 0 && (!test || run_clauses(node, at + 1, frame, result));
}

static void unbind(const Node *target, Frame *frame) {
    if (target->ast->kind == AST_NAME) {
        if (frame->references) close_references(frame, cell_of(target, frame));
        cell_set(cell_of(target, frame), UNBOUND);
    }
    for (uint32_t i = 0; is_pattern(target->ast) && i < target->count; i++)
        unbind(target->children[i], frame);
}

static Value run_comprehension(const Node *node, Frame *frame) {
    Context *ctx = context_of(frame);
    bool makes_dict = node->ast->kind == AST_DICT_FOR;
    Value result = collection_for(ctx, node->ast, makes_dict, 0);
    if (!failed(result) && !run_clauses(node, 1, frame, result)) cell_set(&result, FAILED);
    for (uint32_t i = 1; i < node->count; i++) {
        if (node->children[i]->ast->kind == AST_FOR_CLAUSE)
            unbind(node->children[i]->children[0], frame);
    }
    if (node->ast->kind == AST_SET_FOR) result = set_of(frame->interp, result);
    if (node->ast->kind == AST_LIST_FOR && !node->ast->is_python)
        result = list_to_bracket_value(ctx, result, is_bracketed(node->children[0]->ast));
    return blame_if_failed(node, frame, result);
}

static Node *compile_clause(Compiler *compiler, const Ast *ast, Compiler *of_source) {
    if (ast->kind == AST_IF_CLAUSE) return node_with_children(compiler, ast, NULL);
    Node *clause = new_node(compiler, ast, NULL, 2);
    bool compiled = clause &&
                    (clause->children[1] = compile_expression(of_source, ast->children[1])) &&
                    shadow_names(compiler, ast->children[0]) &&
                    (clause->children[0] = compile_expression(compiler, ast->children[0]));
    return compiled ? clause : NULL;
}

/* Running takes stack for each clause. */
enum { MAX_CLAUSES = 64 };

bool compile_clauses(Compiler *compiler, Node *node, Compiler *outermost) {
    const Ast *ast = node->ast;
    if (ast->count - 1 > MAX_CLAUSES) {
        return refuse(compiler, ast, "a comprehension can have at most %d clauses", MAX_CLAUSES);
    }
    for (uint32_t i = 1; i < ast->count; i++) {
        node->children[i] =
            compile_clause(compiler, ast->children[i], i == 1 ? outermost : compiler);
        if (!node->children[i]) return false;
    }
    return (node->children[0] = compile_expression(compiler, ast->children[0]));
}

Node *compile_comprehension(Compiler *compiler, const Ast *ast) {
    int64_t shadows = compiler->scope->shadows;
    Node *node = new_node(compiler, ast, run_comprehension, ast->count);
    if (!node || !compile_clauses(compiler, node, compiler)) return NULL;
    unshadow(compiler->scope, shadows);
    return node;
}
