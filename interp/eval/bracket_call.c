/* NumPy calls a few functions with square brackets, as in r_[a, 0:1:5j]. The bounds of a slice
 * there can be any numbers, so it is passed as a dict of start, stop and step. If the name is bound
 * to data instead, the brackets index it as usual. */
#include "interp/eval/compiler.h"
#include "interp/eval/invoke.h"
#include "interp/eval/subscript.h"
#include "interp/library/words.h"

bool is_bracket_call(const Ast *ast) {
    if (ast->kind != AST_INDEX) return false;
    AstKind form = ast->children[0]->kind;
    if (form != AST_NAME && !(form == AST_ATTRIBUTE && ast->is_python)) return false;
    bool is_one_item_tuple = ast->count == 2 && ast->trailing_comma;
    return !is_one_item_tuple && has_word("r_ c_ s_ mgrid ogrid", ast->children[0]->text.bytes);
}

static Value run_bounds(const Node *node, Frame *frame) {
    static const char *const names[] = {"start", "stop", "step"};
    Context *ctx = context_of(frame);
    SCOPED_VALUE callee = eval(node->callee, frame);
    if (callee.kind != VALUE_FUNCTION) return failed(callee) ? FAILED : run_slice(node, frame);
    SCOPED_VALUE bounds = dict_new(ctx);
    bool ok = !failed(bounds);
    for (size_t i = 0; ok && i < COUNT_OF(names); i++)
        ok = dict_set_name(ctx, bounds, names[i], eval(node->children[i], frame));
    return ok ? value_retain(bounds) : blame_node(node, frame);
}

static Value run_bracket_call(const Node *node, Frame *frame) {
    SCOPED_VALUE callee = eval(node->callee, frame);
    if (callee.kind != VALUE_FUNCTION) return failed(callee) ? FAILED : run_subscript(node, frame);
    SCOPED_ITEMS entries;
    items_start(&entries);
    if (!eval_entries(node, frame, &entries)) return FAILED;
    Arguments arguments = {.count = entries.count, .values = entries.values};
    Value result = invoke(frame->interp, callee, &arguments);
    return failed(result) ? blame_call(node, frame, callee) : shared_if_python(node, frame, result);
}

Node *compile_bracket_call(Compiler *compiler, const Ast *ast) {
    Node *node = new_node(compiler, ast, run_bracket_call, ast->count);
    if (!node || !(node->children[0] = compile_expression(compiler, ast->children[0]))) return NULL;
    node->callee = node->children[0];
    for (uint32_t i = 1; i < ast->count; i++) {
        const Ast *entry = ast->children[i];
        node->children[i] = entry->kind == AST_SLICE
                                ? node_with_children(compiler, entry, run_bounds)
                                : compile_expression(compiler, entry);
        if (!node->children[i]) return NULL;
        if (entry->kind == AST_SLICE) node->children[i]->callee = node->callee;
    }
    return node;
}
