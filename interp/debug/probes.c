/* The debugger and the profile need to hear of each statement, and ordinary code must not pay for
 * that. So statements are only listed as they are compiled. While a profile is taken, or a program
 * that names `breakpoint` is alive, each listed node runs through a probe. */
#include "interp/debug/debugging.h"
#include "interp/library/words.h"
#include "ops/base/memory.h"

static void free_debugging(Object *self) {
    Debugging *debugging = (Debugging *)self;
    for (Listed *listed = debugging->programs, *next; listed; listed = next) {
        next = listed->next;
        program_release(listed->program);
    }
    forget_failed_calls(debugging);
    memory_free(debugging);
}

Debugging *debugging_of(const Interp *interp) {
    Value kept = interp->kept[KEPT_DEBUGGING];
    return kept.kind == VALUE_OBJECT ? (Debugging *)kept.object : NULL;
}

Debugging *debugging_made(Interp *interp) {
    static const ObjectType type = {.free = free_debugging};
    Debugging *debugging = debugging_of(interp);
    if (debugging || !(debugging = memory_zeroed(&interp->context, 1, sizeof *debugging)))
        return debugging;
    debugging->object = (Object){1, &type, "debugging"};
    interp->kept[KEPT_DEBUGGING] = value_object(&debugging->object);
    return debugging;
}

/* ---- Listing ---- */

static bool names_breakpoint(const Ast *ast) {
    for (uint32_t i = 0; i < ast->count; i++) {
        if (names_breakpoint(ast->children[i])) return true;
    }
    return (ast->kind == AST_NAME || ast->kind == AST_ATTRIBUTE || ast->kind == AST_IMPORTED) &&
           has_word("breakpoint set_trace", ast->text.bytes);
}

static Listed *listed_for(Interp *interp, Program *program) {
    Debugging *debugging = debugging_made(interp);
    Listed *listed = debugging ? debugging->programs : NULL;
    if (!debugging || (listed && listed->program == program)) return listed;
    if (!(listed = program_alloc(&interp->context, program, 1, sizeof *listed))) return NULL;
    const char *text = program_source(program)->text;
    listed->program = program_retain(program);
    listed->has_breakpoint = (strstr(text, "breakpoint") || strstr(text, "set_trace")) &&
                             names_breakpoint(program->tree->root);
    listed->next = debugging->programs;
    return debugging->programs = listed;
}

static bool is_users(const Interp *interp, const Program *program) {
    return program == interp->running;
}

Node *list_for_probing(Interp *interp, Program *program, Node *node, const Ast *ast) {
    bool does_nothing =
        ast->kind == AST_GLOBAL || ast->kind == AST_NONLOCAL || ast->kind == AST_STRING;
    if (!node || node->probe || does_nothing || !is_users(interp, program)) return node;
    Listed *listed = listed_for(interp, program);
    Statement *statement =
        listed ? program_alloc(&interp->context, program, 1, sizeof *statement) : NULL;
    if (!statement) return NULL;
    *statement = (Statement){
        .node = node, .ast = ast->kind == AST_BLOCK ? NULL : ast, .next = listed->statements};
    listed->statements = statement;
    node->probe = &statement->probe;
    return node;
}

/* ---- Running ---- */

static Value run_statement(Statement *statement, Frame *frame, Debugging *debugging) {
    const Node *node = statement->node;
    if (!statement->ast) return statement->probe.run(node, frame);
    Running *running = debugging->innermost;
    const Ast *around = running->statement;
    running->statement = statement->ast;
    bool stops = !debugging->prompt &&
                 (debugging->stops_anywhere ||
                  (running->stops && statement->ast->span.start >= running->stops_from));
    statement->cost.runs++;
    Meter *meter = debugging->meter;
    Cost *payer = meter ? meter->charge(meter, &statement->cost) : NULL;
    Value outcome = stops && !debugging->stepper->stop(frame->interp)
                        ? blame_node(node, frame)
                        : statement->probe.run(node, frame);
    if (meter) meter->charge(meter, payer);
    running->statement = around;
    return outcome;
}

static Value run_probe(const Node *node, Frame *frame) {
    Debugging *debugging = debugging_of(frame->interp);
    Statement *statement = (Statement *)node->probe;
    if (debugging->innermost && debugging->innermost->frame == frame)
        return run_statement(statement, frame, debugging);
    Running call = {frame, .caller = debugging->innermost};
    debugging->innermost = &call;
    Value outcome = run_statement(statement, frame, debugging);
    debugging->innermost = call.caller;
    if (call.announces && !failed(outcome) && !debugging->stepper->announce(frame, outcome))
        cell_set(&outcome, blame_node(node, frame));
    return outcome;
}

static void set_probes(Listed *listed, bool wanted) {
    if (listed->is_probed == wanted) return;
    listed->is_probed = wanted;
    for (Statement *statement = listed->statements; statement; statement = statement->next) {
        if (wanted) statement->probe.run = statement->node->run;
        statement->node->run = wanted ? run_probe : statement->probe.run;
    }
}

static void forget_ended_programs(Debugging *debugging) {
    for (Listed **link = &debugging->programs, *listed; (listed = *link);) {
        if (listed->program->refs > 1) {
            link = &listed->next;
            continue;
        }
        *link = listed->next;
        program_release(listed->program);
    }
}

static void update_probes(Debugging *debugging) {
    if (!debugging->meter) forget_ended_programs(debugging);
    debugging->may_stop = false;
    for (const Listed *listed = debugging->programs; listed; listed = listed->next)
        debugging->may_stop |= listed->has_breakpoint;
    for (Listed *listed = debugging->programs; listed; listed = listed->next)
        set_probes(listed, debugging->may_stop || debugging->meter);
}

/* A body's probe is what marks its call as running, and a loop is within one that has. */
bool may_pass_probes(const Interp *interp, bool is_body) {
    const Debugging *debugging = debugging_of(interp);
    return !interp->is_stepping && !(is_body && debugging && debugging->may_stop);
}

int64_t debugger_stop_count(const Interp *interp) {
    const Debugging *debugging = debugging_of(interp);
    return debugging ? debugging->stop_count : 0;
}

Value run_debuggably(const Node *body, Frame *frame) {
    Interp *interp = frame->interp;
    Debugging *debugging = debugging_of(interp);
    if (!debugging || !is_users(interp, frame->prototype->program)) return body->run(body, frame);
    update_probes(debugging);
    uint32_t serial = debugging->failed_serial;
    Running top = {frame, .caller = debugging->innermost};
    debugging->innermost = &top;
    Value outcome = body->run(body, frame);
    debugging->innermost = top.caller;
    if (failed(outcome)) keep_failed_call(frame);
    if (top.caller || debugging->prompt) return outcome;
    debugging->stops_anywhere = interp->is_stepping = false;
    if (!failed(outcome)) forget_unwanted_calls(debugging, serial);
    return outcome;
}
