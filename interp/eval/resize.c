/* Assignments that make their own target longer or shorter. They change it in place, since a loop
 * of them would otherwise copy it each time. */
#include "interp/eval/assign.h"
#include "interp/eval/binary.h"
#include "interp/eval/call.h"
#include "interp/eval/subscript.h"
#include "interp/values/version.h"

#include <string.h>

/* place = append(place, item), where the place holds a list. */
static Value run_append(const Node *node, Frame *frame) {
    const Node *call = node->children[1];
    Value callee = function_in(&call->variable, frame);
    Value list = failed(callee) ? blame_node(call, frame) : eval(node->children[0], frame);
    bool applies = list.kind == VALUE_LIST && callee.kind == VALUE_BUILTIN &&
                   strcmp(callee.builtin->name, "append") == 0;
    value_release(list);
    if (!applies) return failed(list) ? FAILED : node->plain_form->run(node->plain_form, frame);
    SCOPED_VALUE item = eval(call->children[call->count - 1], frame);
    PLACE(place, node->children[0]);
    if (failed(item) || !place_locate(&place, node->children[0], frame)) return FAILED;
    return finish_write(node, frame, &place, &(Change){CHANGE_APPEND, .value = item});
}

/* Adds to *pieces each operand of a chain of `+` but the first, which is a name of a string. */
static bool collect_pieces(const Node *sum, Frame *frame, Value name, Value *pieces) {
    Context *ctx = context_of(frame);
    if (sum->children[0]->count && !collect_pieces(sum->children[0], frame, name, pieces))
        return false;
    SCOPED_VALUE piece = eval(sum->children[1], frame);
    if (failed(piece)) return false;
    if (piece.kind == VALUE_STRING) return string_extend(ctx, pieces, piece.string);
    /* Nothing else adds to a string, so this only makes the error. */
    SCOPED_VALUE so_far = apply_binary(ctx, OPERATOR_ADD, name, *pieces);
    if (!failed(so_far))
        value_release(operate(sum, frame, sum->children, (Value[]){so_far, piece}));
    return false;
}

static NEVER_INLINE Value extend_string(const Node *node, Frame *frame, Value *name) {
    SCOPED_VALUE pieces = value_string(context_of(frame), "");
    bool extended = !failed(pieces) && collect_pieces(node->children[1], frame, *name, &pieces) &&
                    string_extend(context_of(frame), name, pieces.string);
    return extended ? GO_ON : blame_node(node, frame);
}

/* name = name + a + b, where the name holds a string. */
static Value run_sum(const Node *node, Frame *frame) {
    Value *name = cell_of(node->children[0], frame);
    if (UNLIKELY(name->kind == VALUE_STRING)) return extend_string(node, frame, name);
    return node->plain_form->run(node->plain_form, frame);
}

/* name = name[a:b], where the name alone holds a list. */
static Value run_trim(const Node *node, Frame *frame) {
    Value *name = cell_of(node->children[0], frame);
    if (name->kind != VALUE_LIST || name->list->refs > 1)
        return node->plain_form->run(node->plain_form, frame);
    SCOPED_VALUE slice = eval(node->children[1]->children[1], frame);
    if (failed(slice)) return FAILED;
    int64_t first, count = range_resolve(slice.range->bounds, name->list->count, &first);
    return list_trim(context_of(frame), name, first, count) ? GO_ON : blame_node(node, frame);
}

/* Whether both are the same expression, and one that can be evaluated twice to no effect. */
static bool is_same_place(const Ast *a, const Ast *b) {
    if (a->kind != b->kind || a->op != b->op || a->count != b->count) return false;
    if (a->kind == AST_NAME || a->kind == AST_ATTRIBUTE || a->kind == AST_STRING) {
        if (a->text.length != b->text.length ||
            memcmp(a->text.bytes, b->text.bytes, a->text.length) != 0)
            return false;
    } else if (a->kind == AST_INTEGER) {
        return a->integer == b->integer;
    } else if (a->kind != AST_INDEX && a->kind != AST_UNARY && a->kind != AST_BINARY) {
        return false;
    }
    for (uint32_t i = 0; i < a->count; i++) {
        if (!is_same_place(a->children[i], b->children[i])) return false;
    }
    return true;
}

static bool appends_to_target(const Node *node) {
    const Node *call = node->children[1];
    if (call->ast->kind != AST_CALL) return false;
    const Ast *callee = call->ast->children[0];
    uint32_t list = callee->kind == AST_NAME;
    return (list || callee->kind == AST_ATTRIBUTE) && strcmp(callee->text.bytes, "append") == 0 &&
           call->count == list + 2 && call->children[list + 1]->run &&
           is_same_place(node->children[0]->ast, call->children[list]->ast);
}

static bool adds_to_target(const Ast *target, const Ast *value) {
    const Ast *first = value;
    while (first->kind == AST_BINARY && first->op == OPERATOR_ADD) first = first->children[0];
    return first != value && first->kind == AST_NAME && is_same_place(target, first);
}

static bool trims_target(const Ast *target, const Ast *value) {
    return target->kind == AST_NAME && value->kind == AST_INDEX && is_lone_entry(value) &&
           is_same_place(target, value->children[0]) && value->children[1]->kind == AST_SLICE &&
           value->children[1]->children[2]->kind == AST_OMITTED;
}

Run resizing_run(const Node *assignment) {
    const Ast *target = assignment->children[0]->ast, *value = assignment->children[1]->ast;
    if (appends_to_target(assignment)) return run_append;
    if (adds_to_target(target, value)) return run_sum;
    return trims_target(target, value) ? run_trim : NULL;
}
