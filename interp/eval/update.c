/* `+=` and its kin. */
#include "interp/eval/arithmetic.h"
#include "interp/eval/assign.h"
#include "interp/eval/binary.h"

static Value run_place(const Node *node, Frame *frame) {
    PLACE(place, node->children[0]);
    if (!place_locate(&place, node->children[0], frame)) return FAILED;
    SCOPED_VALUE value = eval(node->children[1], frame);
    if (failed(value)) return FAILED;
    return finish_write(node, frame, &place, &(Change){CHANGE_UPDATE, node->ast->op, value});
}

/* Consumes the operand. */
static NEVER_INLINE Value update_name(const Node *node, Frame *frame, Value operand) {
    SCOPED_VALUE held = operand;
    Value *cell = cell_of(node->children[0], frame);
    if (node->ast->is_python) {
        held = NONE;
        return python_update_cell(node, frame, cell, operand);
    }
    if (failed(held) || !check_is_bound(node->children[0], frame)) return FAILED;
    Change change = {CHANGE_UPDATE, node->ast->op, held};
    return finish_write(node, frame, &(Place){.ctx = context_of(frame), .root = cell}, &change);
}

ALWAYS_INLINE Value run_name_with(AstOperator op, const Node *node, Frame *frame) {
    Words operand = eval_words(node->children[1], frame);
    Value *cell = cell_of(node->children[0], frame);
    Words result = quick_binary(op, words_at(cell), operand);
    if (UNLIKELY(!result.tag)) return update_name(node, frame, value_of(operand));
    words_put(cell, result);
    return GO_ON;
}

static Value run_add_to_name(const Node *node, Frame *frame) {
    return run_name_with(OPERATOR_ADD, node, frame);
}

static Value run_name(const Node *node, Frame *frame) {
    return run_name_with(node->ast->op, node, frame);
}

Node *compile_update(Compiler *compiler, const Ast *ast) {
    if (!check_write_is_local(compiler, ast->children[0], true)) return NULL;
    Run run = one_item_refusal(ast);
    if (!run && ast->children[0]->kind == AST_NAME)
        run = ast->op == OPERATOR_ADD ? run_add_to_name : run_name;
    Node *node = node_with_children(compiler, ast, run ? run : run_place);
    /* Python reads the variable first, which shows if a call on the right assigns to it. */
    const Node *target = node ? node->children[0] : NULL;
    if (node && ast->is_python &&
        (!run || target->variable.is_reference ||
         ((target->variable.slot == NO_SLOT || compiler->scope->is_referenced) &&
          has_effects(ast->children[1]))))
        node->run = run_python_update;
    return node;
}
