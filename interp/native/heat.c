/* When a loop or function is worth a unit, and when that is worth the compiler.
 *
 * Writing one and finding it in the cache takes under a millisecond, and is done once the evaluator
 * has spent about as long. The compiler takes a hundred times that, on another core, and is started
 * only for work that goes on.  */
#include "interp/debug/debug.h"
#include "interp/native/spot.h"

#include <time.h>

enum {
    NODES_UNTIL_HOT = 40000,
    CHECKS_UNTIL_BUILD = 8, /* The count is for a part of those nodes after that: */
    CHECKS_WHILE_HOT = 4
};

/* In seconds. Slow rounds earn a build in fewer checks. The slowest have nothing to gain from one.
 */
static const double PATIENCE = 0.004, SLOWEST_ROUND = 300e-6;

static const int64_t NEVER = INT64_MAX;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* An operation on slices takes as long as many on numbers. */
static int64_t weight_of(const Ast *ast) {
    int64_t weight = ast->kind == AST_SLICE ? 16 : ast->kind == AST_CALL ? 4 : 1;
    for (uint32_t i = 0; i < ast->count; i++) weight += weight_of(ast->children[i]);
    return weight;
}

/* Not while something watches each statement or operation. */
static bool may_run_compiled(const Occasion *occasion) {
    const Interp *interp = occasion->frame->interp;
    return may_pass_probes(interp, occasion->is_body) && !interp->watch &&
           !interp->context.plans_tiny_work;
}

/* ---- Building ---- */

static bool has_earned_build(Spot *spot, const Heat *heat) {
    if (spot->favourite || compile_mode() == COMPILE_AT_ONCE) return true;
    double seconds = now() - spot->since, rounds = (double)spot->checks++ * (double)heat->period;
    if (seconds > SLOWEST_ROUND * rounds && spot->checks > 1) {
        spot->checks = 0;
        spot->since = now();
    }
    return spot->checks > CHECKS_UNTIL_BUILD * CHECKS_WHILE_HOT ||
           (spot->checks > CHECKS_WHILE_HOT && seconds > PATIENCE);
}

/* A short loop within a hot one is compiled as part of that. */
static void advance(Context *ctx, Spot *spot, Heat *heat) {
    Code *code = &spot->newest->code;
    if (code->state == CODE_ABSENT) {
        if (!has_earned_build(spot, heat)) return;
        for (Spot *outer; compile_mode() != COMPILE_AT_ONCE && (outer = spot_around(spot));)
            spot = outer;
    }
    code = &spot->newest->code;
    code_advance(code);
    if (code->state < CODE_READY) heat->countdown *= CHECKS_WHILE_HOT;
    if (code->state == CODE_FAILED && compile_mode() == COMPILE_AT_ONCE)
        warn_user(ctx, "a loop or function was not compiled: %s", code->failure);
}

/* ---- Counting ---- */

/* The solvers' loops call the user's function and keep dicts, so writing code for them only costs.
 */
static bool is_solver(const Frame *frame) {
    static const char folder[] = "stdlib/fitting/";
    return in_library(frame) &&
           strncmp(program_source(frame->prototype->program)->name, folder, sizeof folder - 1) == 0;
}

/* Sets the count for the evaluator, and gives whether code may be at hand. */
static bool is_hot(Heat *heat, const Occasion *occasion) {
    bool is_eager = !heat->spot && compile_mode() == COMPILE_AT_ONCE;
    if (!heat->period) {
        heat->period =
            is_eager ? 1 : NODES_UNTIL_HOT / CHECKS_WHILE_HOT / weight_of(occasion->root->ast) + 1;
        bool is_wanted = is_eager ? !in_library(occasion->frame)
                                  : compile_mode() != COMPILE_NEVER && !is_solver(occasion->frame);
        heat->countdown = !is_wanted ? NEVER : is_eager ? 0 : heat->period * CHECKS_WHILE_HOT;
        return false;
    }
    heat->countdown = heat->period;
    if (!may_run_compiled(occasion)) return false;
    if (!heat->spot && !(heat->spot = spot_new(heat, occasion))) return false;
    spot_note_heat(heat->spot);
    return true;
}

/* A branch that had not run may since have given its variables their types. */
static void write_if_due(Heat *heat, const Occasion *occasion) {
    enum { MOST_VAIN_ATTEMPTS = 3, VAIN_PAUSE = 64 };
    Spot *spot = heat->spot;
    if (spot->newest && (spot->favourite || spot->newest->code.state != CODE_FAILED)) return;
    if (spot->vain_writes < MOST_VAIN_ATTEMPTS &&
        !(spot->newest && spot->newest->code.source.length))
        spot_write_unit(spot, occasion);
    spot->since = now();
    bool is_vain = !spot->newest || spot->newest->code.state == CODE_FAILED;
    if (is_vain) heat->countdown = heat->period * VAIN_PAUSE;
}

static Value run_if_ready(Heat *heat, const Occasion *occasion) {
    Spot *spot = heat->spot;
    if (!spot->newest) return JUMP(JUMP_CONTINUE);
    if (spot->newest->code.state < CODE_READY &&
        (!spot->favourite || spot->misses > 2 || spot->runs++ % 64 == 0 ||
         compile_mode() == COMPILE_AT_ONCE))
        advance(context_of(occasion->frame), spot, heat);
    bool is_ready = spot->favourite || spot->newest->code.state == CODE_READY;
    return is_ready ? spot_run(spot, occasion) : JUMP(JUMP_CONTINUE);
}

Value run_hot_loop(const Node *loop, Frame *frame, Rounds *rounds) {
    Heat *heat = &((Node *)loop)->heat;
    Occasion occasion = {loop, frame, rounds, .sources = rounds ? rounds->sources : NULL,
                         rounds ? rounds->source_count : 0};
    if (!is_hot(heat, &occasion)) return JUMP(JUMP_CONTINUE);
    write_if_due(heat, &occasion);
    return run_if_ready(heat, &occasion);
}

void run_hot_steps(Interp *interp, Steps *steps) {
    const Prototype *prototype = steps->function.function->prototype;
    Heat *heat = heat_of_steps(steps->function);
    Value sources[MOST_SOURCES_OF_STEPS];
    Occasion occasion = {prototype->body->children[0],
                         &(Frame){interp, NULL, prototype},
                         &steps->rows,
                         .steps = steps,
                         sources,
                         sources_of_steps(steps, sources)};
    if (!is_hot(heat, &occasion) || !occasion.source_count) return;
    write_if_due(heat, &occasion);
    run_if_ready(heat, &occasion);
}

/* A unit is first written after a call, when the function's own variables have types too. */
static NEVER_INLINE Value run_hot_body(Heat *heat, const Node *body, Frame *frame) {
    Occasion occasion = {body, frame, .is_body = true};
    if (!is_hot(heat, &occasion)) return body->run(body, frame);
    Value outcome = run_if_ready(heat, &occasion);
    if (outcome.kind != VALUE_UNBOUND || outcome.plain != JUMP_CONTINUE) return outcome;
    outcome = body->run(body, frame);
    if (!failed(outcome)) write_if_due(heat, &occasion);
    return outcome;
}

Value run_counted_body(const Node *node, Frame *frame) {
    Heat *heat = &((Node *)node)->heat;
    const Node *body = node->children[0];
    if (UNLIKELY(--heat->countdown < 0)) return run_hot_body(heat, body, frame);
    return body->run(body, frame);
}
