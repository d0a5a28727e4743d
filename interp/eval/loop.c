/* `while`, `for`, `break` and `continue`. */
#include "interp/eval/compiler.h"
#include "interp/eval/unpack.h"

static Value run_break(const Node *node, Frame *frame) {
    (void)node, (void)frame;
    return JUMP(JUMP_BREAK);
}

static Value run_continue(const Node *node, Frame *frame) {
    (void)node, (void)frame;
    return JUMP(JUMP_CONTINUE);
}

/* Runs the body once. False if the loop ends, and then *outcome is the loop's own. */
ALWAYS_INLINE bool run_round(const Node *loop, const Node *body, Frame *frame, Value *outcome) {
    Words result = words_of(is_interrupted(loop, frame) ? FAILED : body->run(body, frame));
    if (LIKELY(result.tag == 0)) return true;
    if (kind_of(result) == VALUE_UNBOUND && value_of(result).plain == JUMP_CONTINUE) return true;
    *outcome = value_of(result);
    return false;
}

/* A loop that no `break` ended goes on to its `else`, which follows its body. */
ALWAYS_INLINE Value end_loop(const Node *loop, uint32_t body, Frame *frame, Value outcome) {
    if (outcome.kind != VALUE_UNBOUND) return outcome;
    if (outcome.plain == JUMP_BREAK || body + 1 == loop->count) return GO_ON;
    return loop->children[body + 1]->run(loop->children[body + 1], frame);
}

static Value run_while(const Node *node, Frame *frame) {
    Value outcome = GO_ON;
    int64_t test;
    do {
        test = eval_test(node->children[0], frame);
        if (test < 0) return FAILED;
    } while (test && run_round(node, node->children[1], frame, &outcome));
    return end_loop(node, 1, frame, outcome);
}

static Value count_through(const Node *node, Frame *frame, const RangeObject *range) {
    Value outcome = GO_ON, *cell = variable_cell(node->children[0], frame);
    const Node *body = node->children[2];
    uint64_t item = (uint64_t)range->bounds.start, step = (uint64_t)range->bounds.step;
    for (int64_t left = range_length(range); left > 0; left--, item += step) {
        cell_put(cell, (Words){PLAIN_TAG | VALUE_INT, (int64_t)item});
        if (!run_round(node, body, frame, &outcome)) break;
    }
    return end_loop(node, 2, frame, outcome);
}

static Value run_for(const Node *node, Frame *frame) {
    Context *ctx = context_of(frame);
    const Node *target = node->children[0];
    SCOPED_VALUE items = eval(node->children[1], frame);
    if (items.kind == VALUE_RANGE && target->ast->kind == AST_NAME)
        return count_through(node, frame, items.range);
    Walk walk;
    if (!walk_start_lazily(ctx, &walk, &items)) return blame_node(node->children[1], frame);
    Value outcome = GO_ON;
    for (Value item; (item = walk_step(ctx, &walk)).kind != VALUE_UNBOUND;) {
        if (!bind_names(target, frame, item)) return blame_node(target, frame);
        if (!run_round(node, node->children[2], frame, &outcome)) break;
    }
    return end_loop(node, 2, frame, outcome);
}

Node *compile_loop(Compiler *compiler, const Ast *ast) {
    if (ast->kind == AST_BREAK) return new_node(compiler, ast, run_break, 0);
    if (ast->kind == AST_CONTINUE) return new_node(compiler, ast, run_continue, 0);
    uint32_t body = ast->kind == AST_FOR ? 2 : 1;
    Compiler inner = *compiler;
    Loop loop = {ast, compiler->loop};
    if (ast->kind == AST_FOR) inner.loop = &loop;
    Node *node = new_node(compiler, ast, ast->kind == AST_FOR ? run_for : run_while, ast->count);
    for (uint32_t i = 0; node && i < ast->count; i++) {
        node->children[i] = i >= body
                                ? compile_statement(&inner, ast->children[i], VALUE_IS_DROPPED)
                                : compile_expression(compiler, ast->children[i]);
        if (!node->children[i]) return NULL;
    }
    return node;
}
