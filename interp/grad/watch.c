/* The forward half of a watch. */
#include "interp/grad/watch.h"

#include "interp/debug/debugging.h"
#include "interp/eval/closure.h"
#include "interp/eval/compiler.h"
#include "interp/library/library.h"
#include "interp/values/version.h"

#include <stdio.h>

/* A node that is running. */
typedef struct Evaluation {
    const Node *node;
    Frame *frame;
    Value operands; /* A list of what its parts have given, when NaN is trapped. */
    bool ran_users_code;
    struct Evaluation *outer;
} Evaluation;

/* By the node's syntax, which the copies that explain runs have in common with it. */
static int64_t find_run(const Watch *watch, const Node *node) {
    return dict_find(watch->runs.dict, value_int((intptr_t)node->ast));
}

static Run own_run(const Watch *watch, const Node *node) {
    return (Run)(intptr_t)watch->runs.dict->entries[find_run(watch, node)].value.integer;
}

Origin watch_origin(const Watch *watch) {
    const Evaluation *now = watch->innermost;
    if (!now) return (Origin){0};
    return (Origin){program_retain(now->frame->prototype->program), now->node->ast};
}

/* Variables and constants are read with no call, so no probe has seen them. */
static bool add_cells(Context *ctx, Value operands, const Node *node, Frame *frame) {
    for (uint32_t i = node->ast->kind == AST_AUGMENTED; i < node->count; i++) {
        const Node *part = node->children[i];
        if (!part->run && !add_cells(ctx, operands, part, frame)) return false;
        if (!part->run || part->count) continue;
        SCOPED_VALUE held = value_retain(part->ast->kind == AST_NAME && part->variable.is_reference
                                             ? *variable_cell(part, frame)
                                             : *cell_of(part, frame));
        if (held.kind == VALUE_UNBOUND && part->ast->kind == AST_NAME && part->variable.global)
            held = value_retain(part->variable.global->from_library);
        if (held.kind != VALUE_UNBOUND &&
            !(value_recall(ctx, &held) && list_push(ctx, operands, value_retain(held))))
            return false;
    }
    return true;
}

static bool check_outcome(const Evaluation *done, Value result) {
    Interp *interp = done->frame->interp;
    const Ast *ast = done->node->ast, *callee = ast->children[0];
    char name[80];
    bool is_elementwise = ast->kind != AST_CALL && ast->op != OPERATOR_MATMUL;
    if (ast->kind != AST_CALL) {
        snprintf(name, sizeof name, "`%s%s`", ast_operator_spelling(ast->op),
                 ast->kind == AST_AUGMENTED ? "=" : "");
    } else if (callee->kind == AST_NAME || callee->kind == AST_ATTRIBUTE) {
        Value same = library_find(interp, callee->text.bytes);
        if (failed(same)) return false;
        is_elementwise = same.kind == VALUE_BUILTIN && !strcmp(same.builtin->topic, "elementwise");
        snprintf(name, sizeof name, "%s", callee->text.bytes);
    } else {
        snprintf(name, sizeof name, "this call");
    }
    return check_no_new_nan(interp, name, result, done->operands, is_elementwise);
}

/* `x op= y` gives no value, so its target is read before and after. */
static Value run_trapped(Evaluation *now) {
    const Node *node = now->node;
    Frame *frame = now->frame;
    Context *ctx = context_of(frame);
    AstKind kind = node->ast->kind;
    const Node *target =
        kind == AST_AUGMENTED && !has_effects(node->ast->children[0]) ? node->children[0] : NULL;
    if (failed(now->operands = list_new(ctx, 0)) ||
        (target && !list_push(ctx, now->operands, value_snapshot(ctx, eval(target, frame)))))
        return blame_node(node, frame);
    SCOPED_VALUE result = own_run(frame->interp->watch, node)(node, frame);
    bool computes = target || kind == AST_BINARY || kind == AST_CALL;
    if (failed(result) || !computes || now->ran_users_code) return value_retain(result);
    SCOPED_VALUE made = target ? eval(target, frame) : value_retain(result);
    bool is_well =
        !failed(made) && add_cells(ctx, now->operands, node, frame) && check_outcome(now, made);
    return is_well ? value_retain(result) : blame_node(node, frame);
}

static Value run_watched(const Node *node, Frame *frame) {
    Watch *watch = frame->interp->watch;
    Evaluation now = {node, frame, NONE, false, watch->innermost}, *outer = now.outer;
    watch->innermost = &now;
    Value result =
        watch->traps_nan ? run_trapped(&now) : own_run(frame->interp->watch, node)(node, frame);
    watch->innermost = outer;
    value_release(now.operands);
    if (!outer || !watch->traps_nan) return result;
    outer->ran_users_code |= outer->frame != frame;
    const Ast *around = outer->node->ast;
    bool is_operand = outer->frame == frame && result.kind > VALUE_FAILED &&
                      (around->kind != AST_AUGMENTED || around->children[1] == node->ast);
    if (is_operand && !list_push(context_of(frame), outer->operands, value_retain(result)))
        cell_set(&result, blame_node(node, frame));
    return result;
}

static bool is_watchable(const Node *node) {
    AstKind kind = node->ast->kind;
    bool is_statement_around =
        node->count && node->children[0] && node->children[0]->ast == node->ast;
    return node->run && node->count && !is_statement_around &&
           ((kind >= AST_TUPLE && kind <= AST_ATTRIBUTE) || kind == AST_AUGMENTED ||
            kind == AST_ASSIGN);
}

static bool add_probes(Context *ctx, Watch *watch, Node *node) {
    if (!node) return true;
    if (is_watchable(node) && find_run(watch, node) < 0) {
        if (!dict_set(ctx, watch->runs, value_int((intptr_t)node->ast),
                      value_int((intptr_t)node->run)))
            return false;
        node->run = run_watched;
    }
    for (uint32_t i = 0; i < node->count; i++) {
        if (!add_probes(ctx, watch, node->children[i])) return false;
    }
    return true;
}

/* The debugger may since have put its own probe in front. */
static bool remove_probes(Context *ctx, Watch *watch, Node *node) {
    if (!node) return true;
    if (node->run == run_watched) node->run = own_run(watch, node);
    if (node->probe && node->probe->run == run_watched) node->probe->run = own_run(watch, node);
    for (uint32_t i = 0; i < node->count; i++) remove_probes(ctx, watch, node->children[i]);
    return true;
}

static bool visit_users_code(Interp *interp, Watch *watch, const Quote *expression,
                             bool (*visit)(Context *, Watch *, Node *)) {
    const Debugging *debugging = debugging_of(interp);
    for (const Listed *listed = debugging ? debugging->programs : NULL; listed;
         listed = listed->next) {
        for (const Statement *each = listed->statements; each; each = each->next) {
            if (!visit(&interp->context, watch, each->node)) return false;
        }
    }
    return visit(&interp->context, watch, (Node *)expression->node);
}

Value watch_run(Interp *interp, const Quote *expression, bool traps_nan,
                Value (*run)(Interp *, const Quote *)) {
    Watch *outer = interp->watch;
    SCOPED_VALUE runs = outer ? value_retain(outer->runs) : dict_new(&interp->context);
    if (failed(runs)) return FAILED;
    Watch watch = {traps_nan, runs};
    bool was_stepping = interp->is_stepping;
    interp->watch = &watch;
    interp->is_stepping = true;
    Value result =
        visit_users_code(interp, &watch, expression, add_probes) ? run(interp, expression) : FAILED;
    interp->is_stepping = was_stepping;
    interp->watch = outer;
    if (!outer) visit_users_code(interp, &watch, expression, remove_probes);
    return result;
}
