/* fn f(x: ("n", 3)) -> ("n",). The node's children are the body and then each shape, whose own
 * children are its sizes. interp/debug/shapes.c runs it. */
#include "interp/debug/debug.h"
#include "interp/eval/compiler.h"

static bool is_size(const Ast *entry) {
    return entry->kind == AST_STRING || entry->kind == AST_INTEGER || entry->kind == AST_ELLIPSIS;
}

/* The SHAPE of a parameter or function, or NULL. Python code may mean types by (int, float). */
static const Ast *stated_by(const Ast *owner) {
    uint32_t at = owner->kind == AST_PARAMETER ? 1 : 3;
    if (at >= owner->count || owner->children[at]->kind != AST_SHAPE) return NULL;
    const Ast *shape = owner->children[at];
    bool has_size = false, is_all_none = true;
    for (uint32_t i = 0; i < shape->count; i++) {
        has_size |= is_size(shape->children[i]);
        is_all_none &= shape->children[i]->kind == AST_NONE;
    }
    return has_size || is_all_none || !owner->is_python ? shape : NULL;
}

static Node *compile_shape(Compiler *compiler, const Ast *shape) {
    for (uint32_t i = 0, gaps = 0; i < shape->count; i++) {
        const Ast *entry = shape->children[i];
        if ((gaps += entry->kind == AST_ELLIPSIS) > 1)
            return refuse(compiler, entry, "a shape can have only one ...");
    }
    return node_with_children(compiler, shape, NULL);
}

Node *checking_shapes(Compiler *compiler, const Ast *function, Node *body) {
    const Ast *list = function->children[0];
    Node *node = NULL;
    for (uint32_t i = 0; body && i <= list->count; i++) {
        const Ast *owner = i < list->count ? list->children[i] : function,
                  *stated = stated_by(owner);
        if (!stated) continue;
        if (!node) {
            if (!(node = new_node(compiler, body->ast, run_with_shapes, list->count + 2)))
                return NULL;
            node->children[0] = body;
            node->count = 1;
        }
        Node *shape = node->children[node->count++] = compile_shape(compiler, stated);
        if (!shape) return NULL;
        shape->variable.slot =
            owner == function ? NO_SLOT : scope_find(compiler->scope, owner->text.bytes);
    }
    return node ? node : body;
}
