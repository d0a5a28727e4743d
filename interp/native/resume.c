/* Taking up the evaluator's work in the middle of nested statements, where compiled code left it.
 */
#include "interp/eval/loop.h"
#include "interp/native/run.h"

static bool contains(const Node *node, const Node *wanted) {
    if (node == wanted) return true;
    AstKind kind = node->ast->kind;
    bool is_compound = kind == AST_BLOCK || kind == AST_IF || kind == AST_WHILE || kind == AST_FOR;
    for (uint32_t i = 0; is_compound && i < node->count; i++) {
        if (contains(node->children[i], wanted)) return true;
    }
    return false;
}

static Value rest_of_loop(Running *running, const Node *loop, int depth, bool has_begun) {
    Frame *frame = running->occasion->frame;
    if (loop->ast->kind == AST_WHILE) return loop->run(loop, frame);
    const Unit *unit = running->unit;
    const Box *state = &running->boxes[input_find(unit, &(Address){FROM_LOOP, depth})];
    const int64_t *n = state->n;
    Rounds rounds = {state->i + has_begun * n[LOOP_STEP], n[LOOP_STOP], n[LOOP_STEP],
                     (int)n[LOOP_SOURCES], (int)n[LOOP_ENUMERATES]};
    if (rounds.source_count == LITERAL_SOURCE) {
        SCOPED_VALUE items = rounds.sources[0] = eval(loop->children[1], frame);
        rounds.source_count = 1;
        return failed(items) ? FAILED : run_rounds(loop, frame, &rounds);
    }
    for (int i = 0; i < rounds.source_count; i++) {
        Address source = {FROM_SOURCE, depth * MOST_SOURCES + i};
        rounds.sources[i] = running->values[input_find(unit, &source)];
    }
    return run_rounds(loop, frame, &rounds);
}

/* `depth` counts the loops around the node. */
static Value resume_in(Running *running, const Exit *exit, const Node *node, int depth) {
    Frame *frame = running->occasion->frame;
    if (node == exit->node) {
        if (exit->kind == EXIT_ROUND) return rest_of_loop(running, node, depth, false);
        if (failed(running->outcome)) return blame_node(node, frame);
        return exit->kind == EXIT_BEFORE ? node->run(node, frame) : running->outcome;
    }
    uint32_t at = 0;
    while (!contains(node->children[at], exit->node)) at++;
    AstKind kind = node->ast->kind;
    bool is_round = (kind == AST_WHILE && at == 1) || (kind == AST_FOR && at == 2);
    Value outcome = resume_in(running, exit, node->children[at], depth + is_round);
    while (kind == AST_BLOCK && goes_on(outcome) && ++at < node->count)
        outcome = node->children[at]->run(node->children[at], frame);
    if (!is_round || outcome.kind != VALUE_UNBOUND) return outcome;
    return outcome.plain == JUMP_BREAK ? GO_ON : rest_of_loop(running, node, depth, true);
}

Value resume(Running *running, const Exit *exit) {
    const Node *root = running->occasion->root;
    if (running->occasion->is_body) return resume_in(running, exit, root, 0);
    return resume_in(running, exit, root->children[root->ast->kind == AST_FOR ? 2 : 1], 1);
}
