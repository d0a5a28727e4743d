/* Help with broadcasting: what would fit when shapes clash, and a warning when they fit too well.
 */
#include "interp/advice/advice.h"

#include <string.h>

static bool shapes_fit(const Shape *a, const Shape *b) {
    Context quiet = {0};
    Shape result;
    return shape_broadcast(&quiet, a, b, &result);
}

static Snippet operand_text(const Frame *frame, const Node *operand) {
    const Ast *ast = operand->ast;
    bool takes_suffix = ast->parenthesised || ast->kind == AST_NAME || ast->kind == AST_CALL ||
                        ast->kind == AST_INDEX || ast->kind == AST_ATTRIBUTE ||
                        ast->kind == AST_LIST;
    return takes_suffix ? snippet_of(ast, source_of(frame), "(...)") : (Snippet){"(...)"};
}

static bool advise_new_axes(const Frame *frame, const Node *operand, Shape shape,
                            const Shape *other) {
    static const char nones[] = ", None, None, None";
    const char *start = shape.ndim == 1 ? ":" : "...";
    for (int added = 1; added <= 3 && shape.ndim < other->ndim; added++) {
        shape.sizes[shape.ndim++] = 1;
        if (!shapes_fit(&shape, other)) continue;
        hint(context_of(frame), "%s[%s%.*s] has shape %s, which fits",
             operand_text(frame, operand).text, start, added * (int)strlen(", None"), nones,
             shape_text(shape.ndim, shape.sizes).text);
        return true;
    }
    return false;
}

static void advise_transpose(const Frame *frame, const Node *operand, const Shape *shape,
                             const Shape *other) {
    if (shape->ndim != 2 || shape->sizes[1] == RAGGED) return;
    Shape turned = {2, {shape->sizes[1], shape->sizes[0]}};
    if (!shapes_fit(&turned, other)) return;
    const Ast *ast = operand->ast;
    if (ast->kind == AST_ATTRIBUTE && strcmp(ast->text.bytes, "T") == 0) {
        hint(context_of(frame), "it fits without the .T; for a matrix product, write a @ b");
        return;
    }
    hint(context_of(frame), "%s.T has shape %s, which fits", operand_text(frame, operand).text,
         shape_text(turned.ndim, turned.sizes).text);
}

void advise_on_broadcast(const Frame *frame, Node *const *operands, const Value *values) {
    Shape a = value_shape(values[0]), b = value_shape(values[1]);
    if (context_of(frame)->error.hint[0] || in_library(frame) || shapes_fit(&a, &b)) return;
    if (advise_new_axes(frame, operands[1], b, &a) || advise_new_axes(frame, operands[0], a, &b))
        return;
    advise_transpose(frame, operands[1], &b, &a);
}

static bool is_named(const Ast *ast, const char *name) {
    return (ast->kind == AST_NAME || ast->kind == AST_ATTRIBUTE) &&
           strcmp(ast->text.bytes, name) == 0;
}

/* Whether the source shows that a column is meant. */
static bool spells_out_axis(const Ast *ast) {
    if (ast->kind == AST_NONE || is_named(ast, "newaxis") || is_named(ast, "reshape") ||
        is_named(ast, "expand_dims") ||
        (ast->kind == AST_LIST && ast->count && is_bracketed(ast->children[0]))) {
        return true;
    }
    for (uint32_t i = 0; i < ast->count; i++) {
        if (spells_out_axis(ast->children[i])) return true;
    }
    return false;
}

static int rank_of(Value value) {
    return value.kind == VALUE_FORMULA ? formula_rank(value.formula) : tensor_rank(value.tensor);
}

static RARE bool write_warning(const Node *node, const Frame *frame, Node *const *operands,
                               const Value *values, int column) {
    Shape shape = value_shape(values[column]);
    long long n = shape.sizes[0];
    Context scratch = {0};
    fail(&scratch,
         "(%lld,) and (%lld, 1) broadcast to (%lld, %lld): each element meets every other", n, n, n,
         n);
    Snippet name = operand_text(frame, operands[column]);
    hint(&scratch, "%s[:, 0] pairs them one to one; if all pairs are meant, write %s[None, :]",
         name.text, operand_text(frame, operands[!column]).text);
    return warn_at_node(node, frame, &scratch.error, 2, operands, values);
}

bool warn_of_outer_broadcast(const Node *node, const Frame *frame, Node *const *operands,
                             const Value *values) {
    int first_rank = rank_of(values[0]);
    if (first_rank + rank_of(values[1]) != 3 || node->has_warned || in_library(frame) ||
        node->ast->is_python)
        return true;
    int column = first_rank == 1;
    Shape tall = value_shape(values[column]), flat = value_shape(values[!column]);
    if (tall.sizes[1] != 1 || tall.sizes[0] != flat.sizes[0] || flat.sizes[0] < 2) return true;
    ((Node *)node)->has_warned = true;
    return spells_out_axis(operands[0]->ast) || spells_out_axis(operands[1]->ast) ||
           write_warning(node, frame, operands, values, column);
}
