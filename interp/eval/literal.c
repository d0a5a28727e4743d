/* Constants, lists, dicts and f-strings. */
#include "interp/eval/compiler.h"
#include "interp/print/print.h"

static Value run_constant(const Node *node, Frame *frame) {
    (void)frame;
    return value_retain(node->constant);
}

static Node *become_constant(Compiler *compiler, Node *node, Value value) {
    node->constant = program_keep(compiler->ctx, compiler->program, value);
    node->run = run_constant;
    node->count = 0;
    node_point_at(node, &node->constant);
    return failed(node->constant) ? NULL : node;
}

Node *constant_node(Compiler *compiler, const Ast *ast, Value value) {
    Node *node = failed(value) ? NULL : new_node(compiler, ast, NULL, 0);
    if (!node) value_release(value);
    return node ? become_constant(compiler, node, value) : NULL;
}

/* A node that fails stays as it is, to fail when its turn comes. */
Node *fold_constants(Compiler *compiler, Node *node) {
    if (!node) return NULL;
    for (uint32_t i = 0; i < node->count; i++) {
        if (node->children[i]->run != run_constant) return node;
    }
    Prototype prototype = {.program = compiler->program, .module = compiler->module};
    Frame frame = {compiler->interp, NULL, &prototype};
    Value value = eval(node, &frame);
    if (failed(value) && compiler->ctx->error.kind == ERROR_INVALID) return node;
    return become_constant(compiler, node, value);
}

static Value atom_value(Context *ctx, const Ast *ast) {
    switch (ast->kind) {
    case AST_INTEGER:
        if (ast->integer <= INT64_MAX) return value_int((int64_t)ast->integer);
        return value_of_scalar(ctx, (Scalar){DTYPE_UINT64, .plain = true, .natural = ast->integer});
    case AST_FLOAT: return value_float(ast->real);
    case AST_IMAGINARY:
        return value_of_scalar(ctx,
                               (Scalar){DTYPE_COMPLEX128, .plain = true, .imaginary = ast->real});
    case AST_STRING: return value_string_bytes(ctx, ast->text.bytes, ast->text.length);
    case AST_BOOL: return value_bool(ast->integer);
    case AST_ELLIPSIS: return (Value){.kind = VALUE_ELLIPSIS};
    default: return NONE;
    }
}

Node *compile_atom(Compiler *compiler, const Ast *ast) {
    return constant_node(compiler, ast, atom_value(compiler->ctx, ast));
}

static bool add_item(const Node *item, Frame *frame, Value list) {
    if (item->run) return list_push(context_of(frame), list, eval(item, frame));
    SCOPED_VALUE spread = eval(item->children[0], frame);
    return list_push_all(context_of(frame), list, spread) || !failed(blame_node(item, frame));
}

static Value run_tuple(const Node *node, Frame *frame) {
    Value list = list_new(context_of(frame), node->count);
    for (uint32_t i = 0; i < node->count && !failed(list); i++) {
        if (!add_item(node->children[i], frame, list)) cell_set(&list, FAILED);
    }
    return blame_if_failed(node, frame, list);
}

bool is_bracketed(const Ast *ast) {
    if (ast->kind != AST_CONDITIONAL) return ast->kind == AST_LIST || ast->kind == AST_LIST_FOR;
    return is_bracketed(ast->children[1]) && is_bracketed(ast->children[2]);
}

static Value run_brackets(const Node *node, Frame *frame) {
    bool nested = true;
    for (uint32_t i = 0; nested && i < node->count; i++)
        nested = is_bracketed(node->children[i]->ast);
    Value list = run_tuple(node, frame);
    return blame_if_failed(node, frame, list_to_bracket_value(context_of(frame), list, nested));
}

bool add_dict_entry(const Node *entry, Frame *frame, Value dict) {
    Context *ctx = context_of(frame);
    SCOPED_VALUE first = eval(entry->children[0], frame);
    if (failed(first)) return false;
    bool added;
    if (entry->ast->kind == AST_PAIR) {
        Value key = dict_key(ctx, first);
        added = !failed(key) && dict_set(ctx, dict, key, eval(entry->children[1], frame));
    } else {
        added = first.kind == VALUE_DICT
                    ? dict_set_all(ctx, dict, first.dict)
                    : fail(ctx, "** spreads a dict, not %s", describe(first).text);
    }
    return added || !failed(blame_node(entry->children[0], frame));
}

static Value run_dict(const Node *node, Frame *frame) {
    Value dict = dict_new(context_of(frame));
    for (uint32_t i = 0; i < node->count && !failed(dict); i++) {
        if (!add_dict_entry(node->children[i], frame, dict)) cell_set(&dict, FAILED);
    }
    return blame_if_failed(node, frame, dict);
}

Node *compile_collection(Compiler *compiler, const Ast *ast) {
    if (ast->kind == AST_DICT) return node_with_children(compiler, ast, run_dict);
    Run run = ast->kind == AST_TUPLE ? run_tuple : run_brackets;
    return fold_constants(compiler, node_with_children(compiler, ast, run));
}

static Value run_fstring(const Node *node, Frame *frame) {
    SCOPED_TEXT text = {0};
    for (uint32_t i = 0; i < node->count; i++) {
        SCOPED_VALUE piece = eval(node->children[i], frame);
        if (failed(piece)) return FAILED;
        text_add_bytes(&text, piece.string->bytes, (size_t)piece.string->length);
    }
    return blame_if_failed(node, frame, value_of_text(context_of(frame), &text));
}

/* Applies !r or !s, if there is one. */
static Value converted(Context *ctx, Value value, uint64_t conversion) {
    if (!conversion || failed(value)) return value_retain(value);
    SCOPED_TEXT text = {0};
    bool written = (conversion == 'r' ? print_repr : print_str)(ctx, &text, value);
    return written ? value_of_text(ctx, &text) : FAILED;
}

static Value run_field(const Node *node, Frame *frame) {
    Context *ctx = context_of(frame);
    SCOPED_VALUE given = eval(node->children[0], frame);
    SCOPED_VALUE value = converted(ctx, given, node->ast->integer);
    SCOPED_VALUE spec = failed(value) ? FAILED : eval(node->children[1], frame);
    SCOPED_TEXT text = {0};
    bool written = !failed(spec) &&
                   print_formatted(ctx, &text, value, is_none(spec) ? "" : spec.string->bytes);
    return blame_if_failed(node, frame, written ? value_of_text(ctx, &text) : FAILED);
}

Node *compile_formatted(Compiler *compiler, const Ast *ast) {
    return node_with_children(compiler, ast, ast->kind == AST_FIELD ? run_field : run_fstring);
}
