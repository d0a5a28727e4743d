/* The forward pass: a function, called on traced copies of an argument's leaves. */
#include "interp/grad/backward.h"
#include "interp/grad/tree.h"

static Value number_input(Context *ctx, Value leaf, void *state) {
    Tape *tape = state;
    if (is_differentiable(leaf)) {
        int64_t step = tape_end(tape, tape_begin(tape, TAPE_INPUT), leaf);
        return step == NO_STEP ? FAILED : value_int(step);
    }
    fail(ctx, "a gradient is taken with respect to floats, not %s", describe(leaf).text);
    if (is_number(leaf) || has_axes(leaf))
        hint(ctx, "write 2.0 for 2, or float64(x); argnums= chooses another argument");
    return FAILED;
}

typedef struct {
    Tape *tape;
    int64_t next;
} Inputs;

static Value trace_input(Context *ctx, Value leaf, void *state) {
    Inputs *inputs = state;
    if (failed(stored_primal(ctx, leaf))) return FAILED;
    Value own = value_snapshot(ctx, value_retain(still_traced(leaf)));
    return traced_new(inputs->tape, inputs->next++, own);
}

static Value untrace_output(Context *ctx, Value leaf, void *state) {
    Tape *tape = state;
    int64_t step = NO_STEP;
    Value own = failed(stored_primal(ctx, leaf)) ? FAILED : untraced_on(ctx, tape, leaf, &step);
    return !failed(own) && list_push(ctx, tape->outputs, value_int(step)) ? value_retain(own)
                                                                          : FAILED;
}

/* A number that has yet to be computed stays so, and gives just its form. */
static Value untrace_unwanted(Context *ctx, Value leaf, void *state) {
    Tape *tape = state;
    if (!is_traced(leaf) || leaf.traced->tape != tape || !is_number(leaf.traced->value) ||
        tape->outputs.list->count)
        return untrace_output(ctx, leaf, state);
    return list_push(ctx, tape->outputs, value_int(leaf.traced->step))
               ? value_retain(leaf.traced->value)
               : FAILED;
}

static Value run_traced(Tape *tape, Value function, Value argument, bool wants_value) {
    Context *ctx = &tape->interp->context;
    if (failed(tape->outputs = list_new(ctx, 1)) ||
        failed(tape->inputs = tree_mapped(ctx, argument, number_input, tape)))
        return FAILED;
    SCOPED_VALUE traced = tree_mapped(ctx, argument, trace_input, &(Inputs){tape});
    SCOPED_VALUE result = failed(traced) ? FAILED : call_value(tape->interp, function, 1, &traced);
    return tree_mapped(ctx, result, wants_value ? untrace_output : untrace_unwanted, tape);
}

Value trace_function(Interp *interp, Value function, Value argument, bool wants_value) {
    Value tape = tape_open(interp);
    if (failed(tape)) return FAILED;
    Value result = run_traced((Tape *)tape.object, function, argument, wants_value);
    tape_close((Tape *)tape.object);
    return list_of(&interp->context, 2, (Value[]){result, tape});
}
