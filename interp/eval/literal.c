/* Constants, lists, dicts and f-strings. */
#include "interp/eval/compiler.h"
#include "interp/eval/lend.h"
#include "interp/python/text/python_text.h"
#include "ops/arrange/join.h"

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

Value collection_for(Context *ctx, const Ast *ast, bool is_dict, int64_t capacity) {
    if (!ast->is_python || ast->kind == AST_TUPLE)
        return is_dict ? dict_new(ctx) : list_new(ctx, capacity);
    return is_dict ? shared_dict_new(ctx, false) : shared_list_new(ctx, capacity);
}

Value set_of(Interp *interp, Value list) {
    SCOPED_VALUE items = list;
    return failed(items) ? FAILED : call_named(interp, "py.builtins.set", 1, &items);
}

static Value list_of_items(const Node *node, uint32_t first, Frame *frame) {
    Value list = collection_for(context_of(frame), node->ast, false, node->count - first);
    for (uint32_t i = first; i < node->count && !failed(list); i++) {
        if (!add_item(node->children[i], frame, list)) cell_set(&list, FAILED);
    }
    return blame_if_failed(node, frame, list);
}

static Value run_tuple(const Node *node, Frame *frame) {
    return list_of_items(node, 0, frame);
}

static Value run_set(const Node *node, Frame *frame) {
    return blame_if_failed(node, frame, set_of(frame->interp, list_of_items(node, 0, frame)));
}

/* [*x, a, b] of a vector and numbers that keep its dtype, or else VALUE_UNBOUND. */
static Value longer_vector(Context *ctx, Value x, const List *more) {
    if (x.kind != VALUE_TENSOR || x.tensor->ndim != 1 || x.tensor->size == 0) return UNBOUND;
    SCOPED_VALUE last = value_of_scalar(ctx, tensor_get(x.tensor, x.tensor->size - 1));
    Value items = failed(last) ? FAILED : list_copy_of(ctx, more->count, more->items);
    if (!failed(items) && !list_splice(ctx, items.list, 0, 0, 1, &last)) cell_set(&items, FAILED);
    SCOPED_VALUE end = list_to_bracket_value(ctx, items, false);
    if (end.kind != VALUE_TENSOR || end.tensor->dtype != x.tensor->dtype)
        return failed(end) ? FAILED : UNBOUND;
    SCOPED_TENSOR added = tensor_narrow(ctx, end.tensor, 0, 1, more->count);
    return value_of_tensor(added ? tensor_append(ctx, x.tensor, added, 0) : NULL);
}

/* A literal that starts with *xs grows xs, where nothing else needs that. */
static Value run_spread_first(const Node *node, Frame *frame) {
    Context *ctx = context_of(frame);
    const Node *star = node->children[0];
    bool has_brackets = node->ast->kind == AST_LIST;
    SCOPED_VALUE first = eval(star->children[0], frame);
    Walk walk;
    if (!walk_start(ctx, &walk, first)) return blame_node(star, frame);
    SCOPED_VALUE more = list_of_items(node, 1, frame);
    Value vector = failed(more)   ? FAILED
                   : has_brackets ? longer_vector(ctx, first, more.list)
                                  : UNBOUND;
    if (vector.kind != VALUE_UNBOUND) return blame_if_failed(node, frame, vector);
    if (first.kind != VALUE_LIST || first.list->names || first.list->shared) {
        SCOPED_VALUE source = first;
        if (!list_push_all(ctx, first = list_new(ctx, 0), source)) return blame_node(star, frame);
    }
    if (!lend(star->children[0], frame, first) || !container_open_end(ctx, &first) ||
        !list_splice(ctx, first.list, first.list->count, 0, more.list->count, more.list->items))
        return blame_node(node, frame);
    Value list = value_retain(first);
    return blame_if_failed(node, frame,
                           has_brackets ? list_to_bracket_value(ctx, list, false) : list);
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
        Value key = (dict.dict->shared ? dict_any_key : dict_key)(ctx, first);
        added = !failed(key) && dict_set(ctx, dict, key, eval(entry->children[1], frame));
    } else {
        added = first.kind == VALUE_DICT
                    ? dict_set_all(ctx, dict, first.dict)
                    : fail(ctx, "** spreads a dict, not %s", describe(first).text);
    }
    return added || !failed(blame_node(entry->children[0], frame));
}

static Value run_dict(const Node *node, Frame *frame) {
    Value dict = collection_for(context_of(frame), node->ast, true, 0);
    for (uint32_t i = 0; i < node->count && !failed(dict); i++) {
        if (!add_dict_entry(node->children[i], frame, dict)) cell_set(&dict, FAILED);
    }
    return blame_if_failed(node, frame, dict);
}

Node *compile_collection(Compiler *compiler, const Ast *ast) {
    if (ast->kind == AST_DICT) return node_with_children(compiler, ast, run_dict);
    if (ast->kind == AST_SET) return node_with_children(compiler, ast, run_set);
    if (ast->is_python && ast->kind == AST_LIST)
        return node_with_children(compiler, ast, run_tuple);
    if (ast->count && ast->children[0]->kind == AST_STAR && !ast->is_python)
        return node_with_children(compiler, ast, run_spread_first);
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

/* Applies !r, !s or !a, if there is one. */
static Value converted(const Writer *writer, Value value, uint64_t conversion) {
    if (!conversion || failed(value)) return value_retain(value);
    if (conversion == 'a') return call_named(writer->interp, "py.builtins.ascii", 1, &value);
    return writer_string(writer, value, conversion == 'r' ? AS_REPR : AS_STR);
}

static Value run_field(const Node *node, Frame *frame) {
    Context *ctx = context_of(frame);
    Writer writer = node->ast->is_python ? python_writer(frame->interp) : tsr_writer(ctx);
    writer.interp = frame->interp;
    SCOPED_VALUE given = eval(node->children[0], frame);
    SCOPED_VALUE value = converted(&writer, given, node->ast->integer);
    SCOPED_VALUE spec = failed(value) ? FAILED : eval(node->children[1], frame);
    SCOPED_TEXT text = {0};
    bool written = !failed(spec) &&
                   writer_format(&writer, &text, value, is_none(spec) ? "" : spec.string->bytes);
    return blame_if_failed(node, frame, written ? value_of_text(ctx, &text) : FAILED);
}

Node *compile_formatted(Compiler *compiler, const Ast *ast) {
    return node_with_children(compiler, ast, ast->kind == AST_FIELD ? run_field : run_fstring);
}
