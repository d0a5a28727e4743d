/* `while`, `for`, `break` and `continue`. */
#include "interp/eval/loop.h"

#include "interp/eval/compiler.h"
#include "interp/eval/unpack.h"
#include "interp/python/python.h"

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

ALWAYS_INLINE bool is_due(const Node *loop) {
    return UNLIKELY(--((Node *)loop)->heat.countdown < 0);
}

/* Lets compiled code run what rounds it can. False if the loop ends, as for run_round. */
static bool hand_over(const Node *loop, Frame *frame, Rounds *rounds, Value *outcome) {
    Value result = run_hot_loop(loop, frame, rounds);
    if (result.kind == VALUE_UNBOUND && result.plain == JUMP_CONTINUE) return true;
    *outcome = result;
    return false;
}

static Value run_while(const Node *node, Frame *frame) {
    Value outcome = GO_ON;
    while (!is_due(node) || hand_over(node, frame, NULL, &outcome)) {
        int64_t test = eval_test(node->children[0], frame);
        if (test < 0) return FAILED;
        if (!test || !run_round(node, node->children[1], frame, &outcome)) break;
    }
    return end_loop(node, 1, frame, outcome);
}

static int64_t count_of(const Rounds *rounds) {
    return range_length(
        &(RangeObject){.bounds = {true, true, rounds->next, rounds->stop, rounds->step}});
}

static Value count_through(const Node *node, Frame *frame, Rounds *rounds) {
    Value outcome = GO_ON, *cell = variable_cell(node->children[0], frame);
    const Node *body = node->children[2];
    uint64_t item = (uint64_t)rounds->next, step = (uint64_t)rounds->step;
    for (int64_t left = count_of(rounds); left > 0; left--, item += step) {
        if (is_due(node)) {
            rounds->next = (int64_t)item;
            if (!hand_over(node, frame, rounds, &outcome) || !(left = count_of(rounds))) break;
            item = (uint64_t)rounds->next;
        }
        cell_put(cell, (Words){PLAIN_TAG | VALUE_INT, (int64_t)item});
        if (!run_round(node, body, frame, &outcome)) break;
    }
    return end_loop(node, 2, frame, outcome);
}

/* The items of a tensor, a list or a string of ASCII. For anything else -1. */
static int64_t count_in(Value source) {
    if (source.kind == VALUE_LIST) return source.list->count;
    if (source.kind == VALUE_STRING)
        return source.string->length == source.string->characters ? source.string->length : -1;
    return source.kind == VALUE_TENSOR && source.tensor->ndim ? source.tensor->shape[0] : -1;
}

/* VALUE_UNBOUND once a source has ended. */
static Value next_item(Context *ctx, Rounds *rounds) {
    int64_t position = rounds->next++;
    Value items[MOST_SOURCES];
    for (int i = 0; i < rounds->source_count; i++) {
        if (position >= count_in(rounds->sources[i])) return UNBOUND;
    }
    for (int i = 0; i < rounds->source_count; i++)
        items[i] = walk_step(ctx, &(Walk){rounds->sources[i], position + 1, position, position});
    Value item = rounds->source_count == 1 ? items[0] : list_of(ctx, rounds->source_count, items);
    return rounds->enumerates
               ? list_of(ctx, 2, (Value[]){value_int(position + rounds->enumerates - 1), item})
               : item;
}

Value run_rounds(const Node *node, Frame *frame, Rounds *rounds) {
    if (!rounds->source_count) return count_through(node, frame, rounds);
    const Node *target = node->children[0];
    Value outcome = GO_ON;
    while (!is_due(node) || hand_over(node, frame, rounds, &outcome)) {
        Value item = next_item(context_of(frame), rounds);
        if (item.kind == VALUE_UNBOUND) break;
        if (!bind_names(target, frame, item)) return blame_node(target, frame);
        if (!run_round(node, node->children[2], frame, &outcome)) break;
    }
    return end_loop(node, 2, frame, outcome);
}

/* Whether the items are those of such sources, perhaps zipped or enumerated. */
static bool find_sources(Value items, Rounds *rounds) {
    Value *sources = rounds->sources;
    int count = iterator_sources(items, sources, MOST_SOURCES);
    if (count == 2 && sources->kind == VALUE_RANGE) {
        Range numbers = sources->range->bounds;
        if ((uint64_t)numbers.start >= INT32_MAX || numbers.step != 1 || numbers.stop != INT64_MAX)
            return false;
        rounds->enumerates = (int)numbers.start + 1;
        count = iterator_sources(items = sources[1], sources, MOST_SOURCES);
    }
    if (count < 2) sources[0] = items;
    rounds->source_count = count < 2 ? 1 : count;
    for (int i = 0; i < rounds->source_count; i++) {
        if (count_in(sources[i]) < 0) return false;
    }
    return true;
}

static Value run_for(const Node *node, Frame *frame) {
    Context *ctx = context_of(frame);
    const Node *target = node->children[0];
    SCOPED_VALUE items = eval(node->children[1], frame);
    Range bounds = items.kind == VALUE_RANGE ? items.range->bounds : (Range){0};
    if (target->ast->kind == AST_NAME && (bounds.step || iterator_counts_down(items, &bounds)))
        return count_through(node, frame, &(Rounds){bounds.start, bounds.stop, bounds.step});
    Rounds rounds = {.step = 1};
    if (find_sources(items, &rounds)) return run_rounds(node, frame, &rounds);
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
