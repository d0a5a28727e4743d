/* What stdlib/grad/ builds grad and its kin from. */
#include "interp/grad/backward.h"
#include "interp/grad/tree.h"
#include "interp/grad/watch.h"

static Value run_trace(const Call *call) {
    return trace_function(call->interp, call->args[0], call->args[1], call->args[2].integer);
}

static Value run_backward(const Call *call) {
    const Value *args = call->args;
    Tape *tape = tape_in(call->ctx, args[0]);
    return tape ? tape_backward(tape, args[1].list, args[2].integer, args[3].integer) : FAILED;
}

static Value run_has_custom_rule(const Call *call) {
    const Tape *tape = tape_in(call->ctx, call->args[0]);
    return tape ? value_bool(tape->has_custom_rule) : FAILED;
}

static Value run_stop_gradient(const Call *call) {
    return tree_untraced(call->ctx, call->args[0]);
}

static Value evaluated(Interp *interp, const Quote *expression) {
    (void)interp;
    return quote_run(expression);
}

static Value run_trap_nan(const Call *call) {
    return watch_run(call->interp, call->args[0].code, true, evaluated);
}

static Value run_is_traced(const Call *call) {
    return value_bool(is_traced(still_traced(call->args[0])));
}

static Value run_custom(const Call *call) {
    return call_value(call->interp, call->args[0], 1, call->args + 2);
}

static Value run_leaves(const Call *call) {
    return tree_leaves(call->ctx, call->args[0]);
}

static Value next_leaf(Context *ctx, Value leaf, void *state) {
    (void)leaf;
    Walk *walk = state;
    if (walk->position < walk->count) return walk_next(ctx, walk);
    return fail_value(ctx, "there are too few leaves");
}

static Value run_with_leaves(const Call *call) {
    Walk walk;
    if (!walk_start(call->ctx, &walk, call->args[1])) return FAILED;
    return tree_mapped(call->ctx, call->args[0], next_leaf, &walk);
}

const Builtin gradients_builtins[] = {
    {"stop_gradient(x)", run_stop_gradient,
     "x as a constant, through which no gradient flows. It may be a list or a dict.",
     "grad(x => x * stop_gradient(x))(3.0)", "3.0"},
    {"trap_nan(expression: code)", run_trap_nan,
     "The expression's value, unless some operation in it, or in the functions that it calls, "
     "makes a NaN from numbers. Then it stops there, and names the line and the element. It also "
     "watches the backward pass of a gradient.",
     "try(() => trap_nan(sqrt([4, -1])))[1]", "\"sqrt makes NaN at element [1], from -1\"",
     .has_effect = true},
    {"_record(f: function, x, wants_value: bool=True)", run_trace, "The list (f(x), its tape)."},
    {"_backward(tape, seeds: list, have_gaps: bool, is_last: bool)", run_backward,
     "The gradient, from a cotangent for each of the result's first leaves."},
    {"_has_custom_rule(tape)", run_has_custom_rule, "Whether a rule of the user's is on a tape."},
    {"_is_traced(x)", run_is_traced, "Whether a gradient is flowing through x."},
    {"_custom(f: function, back: function, *leaves)", run_custom,
     "f(leaves), whose rule calls back."},
    {"_leaves(tree)", run_leaves, "All values within lists and dicts, but for None."},
    {"_with_leaves(tree, leaves: list)", run_with_leaves, "The tree with these leaves, in order."},
    {0},
};
