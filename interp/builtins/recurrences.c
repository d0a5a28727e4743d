/* recurrence and fold: a function of the user's, run along each sequence. */
#include "interp/nodes/heat.h"
#include "interp/values/function.h"
#include "ops/base/memory.h"
#include "ops/element.h"
#include "ops/sequence/stack.h"

enum { MAX_STATE_DEPTH = 32, MAX_INPUTS = 16 };

/* The states so far, arranged as the first one was: a stack, or a list of parts. */
typedef struct States {
    RowStack stack;
    struct States *parts;
    int64_t part_count;
} States;

static void states_clear(States *states) {
    for (int64_t i = 0; i < states->part_count; i++) states_clear(&states->parts[i]);
    memory_free(states->parts);
    tensor_release(states->stack.rows);
}

static bool states_split(Context *ctx, States *states, int64_t count, int depth) {
    if (depth == MAX_STATE_DEPTH) {
        return fail(ctx, "a state's lists can be nested at most %d deep", MAX_STATE_DEPTH);
    }
    if (!(states->parts = memory_alloc(ctx, (size_t)count, sizeof(States)))) return false;
    for (; states->part_count < count; states->part_count++) {
        states->parts[states->part_count] = (States){.stack.count = states->stack.count};
    }
    return true;
}

/* Nearly every number is like the one before, and needs no conversion. */
static inline bool put_like_number(const RowStack *stack, int64_t row, Value state) {
    const Tensor *rows = stack->rows;
    if (!rows || rows->ndim != 1 || rows->size == 0 || stack->plain > state.plain) return false;
    bool is_like = state.kind == VALUE_FLOAT
                       ? rows->dtype == DTYPE_FLOAT64
                       : state.kind == VALUE_INT && rows->dtype == DTYPE_INT64;
    if (is_like) element_set_bits(element_along(rows, rows->data, 0, row), state.integer);
    return is_like;
}

static bool put_leaf(Context *ctx, RowStack *stack, int64_t row, Value state) {
    if (put_like_number(stack, row, state)) return true;
    if (is_number(state)) return stack_put_number(ctx, stack, row, value_scalar(state));
    if (state.kind == VALUE_TENSOR) return stack_put(ctx, stack, row, state.tensor);
    fail(ctx, "a state must be a number, a tensor or a list of them, not %s", describe(state).text);
    return is_none(state) && hint(ctx, "the step function must return the new state");
}

static bool states_put(Context *ctx, States *states, int64_t row, Value state, int depth) {
    bool is_list = state.kind == VALUE_LIST;
    if (!is_list && !states->parts) return put_leaf(ctx, &states->stack, row, state);
    if (!states->parts && !states->stack.rows &&
        !states_split(ctx, states, state.list->count, depth)) {
        return false;
    }
    if (!is_list || !states->parts || state.list->count != states->part_count) {
        return fail(ctx, "all states must be arranged as the first was, but a later one has %s",
                    describe(state).text);
    }
    for (int64_t i = 0; i < states->part_count; i++) {
        if (!states_put(ctx, &states->parts[i], row, state.list->items[i], depth + 1)) return false;
    }
    return true;
}

static Value states_value(Context *ctx, const States *states, Tensor *offsets) {
    if (!states->parts)
        return value_of_tensor(batch_from_offsets(ctx, states->stack.rows, offsets));
    SCOPED_VALUE list = list_new(ctx, states->part_count);
    for (int64_t i = 0; !failed(list) && i < states->part_count; i++) {
        if (!list_push(ctx, list, states_value(ctx, &states->parts[i], offsets))) return FAILED;
    }
    return value_retain(list);
}

enum { FUNCTION, STEPS, INITIAL, BACKWARD, TOGETHER };

/* The sequences or batches whose steps the function gets. They have the same lengths. */
typedef struct {
    Tensor *tensors[MAX_INPUTS];
    int count;
    bool as_list; /* Their steps make one argument. */
} Inputs;

static void inputs_clear(Inputs *inputs) {
    for (int i = 0; i < inputs->count; i++) tensor_release(inputs->tensors[i]);
}

static bool inputs_add(Context *ctx, Inputs *inputs, Value value) {
    if (inputs->count == MAX_INPUTS) return fail(ctx, "there can be at most %d inputs", MAX_INPUTS);
    Tensor *x = value_to_array(ctx, value);
    if (!x) return false;
    inputs->tensors[inputs->count++] = x;
    const Tensor *first = inputs->tensors[0];
    if (x->ndim == 0) return fail(ctx, "a single number has no steps to run along");
    if (x == first) return true;
    if (x->offsets && first->offsets) return offsets_check_same(ctx, first->offsets, x->offsets);
    return (!x->offsets && !first->offsets && x->shape[0] == first->shape[0]) ||
           fail(ctx, "the inputs must have the same lengths, but their shapes are %s and %s",
                tensor_shape_text(first).text, tensor_shape_text(x).text);
}

/* Whether the function cannot be called with just a state and a step. */
static bool needs_several_steps(Value function) {
    if (function.kind == VALUE_DTYPE) return false;
    return function_signature(function)->positional > 2 &&
           function_defaults(function)[2].kind == VALUE_UNBOUND;
}

static bool holds_batch(const List *list) {
    for (int64_t i = 0; i < list->count; i++) {
        if (list->items[i].kind == VALUE_BATCH) return true;
    }
    return false;
}

/* A list is one sequence, as it is everywhere, unless it cannot be. */
static bool inputs_read(const Call *call, Inputs *inputs) {
    Value x = call->args[STEPS];
    if (x.kind != VALUE_LIST || x.list->count == 0) return inputs_add(call->ctx, inputs, x);
    bool spreads = needs_several_steps(call->args[FUNCTION]);
    inputs->as_list = !spreads && holds_batch(x.list);
    if (!spreads && !inputs->as_list) return inputs_add(call->ctx, inputs, x);
    for (int64_t i = 0; i < x.list->count; i++) {
        if (!inputs_add(call->ctx, inputs, x.list->items[i])) return false;
    }
    return true;
}

static inline Value step_of(Context *ctx, Tensor *x, int64_t row) {
    if (x->ndim > 1) return value_of_tensor(tensor_pick(ctx, x, 0, row));
    const char *element = element_along(x, x->data, 0, row);
    if (x->dtype != DTYPE_FLOAT64 && x->dtype != DTYPE_INT64) {
        return value_of_scalar(ctx, scalar_load(x->dtype, element));
    }
    return (Value){.kind = x->dtype == DTYPE_INT64 ? VALUE_INT : VALUE_FLOAT,
                   .integer = element_bits(element)};
}

/* The state after one row. Consumes the state before it. */
static inline Value advance(const Call *call, const Inputs *inputs, int64_t row, Value state) {
    Context *ctx = call->ctx;
    Value args[1 + MAX_INPUTS];
    args[0] = state;
    int count = 1;
    bool ready = !ctx->interrupted || keep_going(ctx);
    for (; ready && count <= inputs->count; count++) {
        args[count] = step_of(ctx, inputs->tensors[count - 1], row);
        ready = !failed(args[count]);
    }
    if (ready && inputs->as_list) {
        args[1] = list_of(ctx, inputs->count, args + 1);
        ready = !failed(args[1]);
        count = 2;
    }
    state = ready ? call_value(call->interp, call->args[FUNCTION], count, args) : FAILED;
    for (int i = 0; i < count; i++) value_release(args[i]);
    return state;
}

/* Lets compiled code take what steps it can, once the states have their tensors. */
static void hand_over(const Call *call, const Inputs *inputs, const States *every, Value *state,
                      Rounds *rows) {
    Tensor *results[MAX_INPUTS];
    Steps steps = {call->args[FUNCTION], state,   inputs->tensors, inputs->count,
                   inputs->as_list,      results, .rows = *rows};
    if (every && (every->parts != NULL) != (state->kind == VALUE_LIST)) return;
    for (int i = 0; every && i < (every->parts ? every->part_count : 1); i++) {
        const RowStack *stack = &(every->parts ? every->parts + i : every)->stack;
        if (i == MAX_INPUTS || !stack->rows || stack->rows->size == 0) return;
        results[steps.result_count++] = stack->rows;
        steps.plain_results |= (unsigned)stack->plain << i;
    }
    run_hot_steps(call->interp, &steps);
    *rows = steps.rows;
}

/* Runs over rows `begin` to `end`, and gives the final state. `every` may be NULL. */
static Value run_sequence(const Call *call, const Inputs *inputs, int64_t begin, int64_t end,
                          States *every) {
    Context *ctx = call->ctx;
    Value state = value_retain(call->args[INITIAL]);
    Heat *heat = heat_of_steps(call->args[FUNCTION]);
    Rounds rows =
        call->args[BACKWARD].integer ? (Rounds){end - 1, begin - 1, -1} : (Rounds){begin, end, 1};
    for (; rows.next != rows.stop && !failed(state); rows.next += rows.step) {
        if (heat && UNLIKELY(--heat->countdown < 0)) {
            hand_over(call, inputs, every, &state, &rows);
            if (rows.next == rows.stop || failed(state)) break;
        }
        int64_t row = rows.next;
        state = advance(call, inputs, row, state);
        if (!every || failed(state) || put_like_number(&every->stack, row, state)) continue;
        if (!states_put(ctx, every, row, state, 0)) {
            value_release(state);
            return FAILED;
        }
    }
    return state;
}

/* With no state to learn from, take the form of `initial`, or of a step if that is a number. */
static bool guess_states(const Call *call, const Tensor *x, States *states) {
    if (!states_put(call->ctx, states, 0, call->args[INITIAL], 0)) return false;
    return !is_number(call->args[INITIAL]) ||
           stack_admit(call->ctx, &states->stack, x->dtype, false, x->ndim - 1, x->shape + 1);
}

typedef enum { KEEP_EVERY, KEEP_FINAL } Keep;

static Value run_recurrence(const Call *call) {
    const Value *args = call->args;
    if (args[TOGETHER].integer) {
        return call_named(call->interp, "_together", 5,
                          (Value[]){args[FUNCTION], args[STEPS], args[INITIAL], args[BACKWARD],
                                    value_bool(call->variant == KEEP_EVERY)});
    }
    __attribute__((cleanup(inputs_clear))) Inputs inputs = {0};
    if (!inputs_read(call, &inputs)) return FAILED;
    Tensor *x = inputs.tensors[0];
    bool every = call->variant == KEEP_EVERY, is_batch = tensor_is_batch(x);
    if (!every && !is_batch) return run_sequence(call, &inputs, 0, x->shape[0], NULL);
    const int64_t whole[] = {0, x->shape[0]}, *offsets = is_batch ? batch_offsets(x) : whole;
    int64_t count = is_batch ? batch_count(x) : 1;
    __attribute__((cleanup(states_clear)))
    States states = {.stack.count = every ? x->shape[0] : count};
    for (int64_t i = 0; i < count; i++) {
        SCOPED_VALUE final =
            run_sequence(call, &inputs, offsets[i], offsets[i + 1], every ? &states : NULL);
        if (failed(final) || !(every || states_put(call->ctx, &states, i, final, 0))) return FAILED;
    }
    if (states.stack.count == 0 && !guess_states(call, x, &states)) return FAILED;
    return states_value(call->ctx, &states, every ? x->offsets : NULL);
}

static Value run_inputs_of(const Call *call) {
    __attribute__((cleanup(inputs_clear))) Inputs inputs = {0};
    if (!inputs_read(call, &inputs)) return FAILED;
    Value x = call->args[STEPS];
    bool are_several = inputs.as_list || (x.kind == VALUE_LIST && x.list->count > 0 &&
                                          needs_several_steps(call->args[FUNCTION]));
    return list_of(call->ctx, 2, (Value[]){value_bool(are_several), value_bool(inputs.as_list)});
}

#define PARAMETERS "f: function, x, initial=0, backward: bool=False, together: bool=False"

const Builtin recurrences_builtins[] = {
    {"recurrence(" PARAMETERS ")", run_recurrence,
     "Runs state = f(state, step) along each sequence and gives every state, in the order of the "
     "steps. Each sequence starts from `initial`, which is not part of the result. If the state "
     "is a list, so is the result. For several inputs, x is a list of them, and f takes the state "
     "and a step of each. With together=True, f gets the states and the steps of all sequences "
     "still running, as one tensor each.",
     "recurrence((total, v) => total + v, seq([[1, 2, 3], [4]]))", "seq([[1, 3, 6], [4]])",
     .variant = KEEP_EVERY},
    {"fold(" PARAMETERS ")", run_recurrence,
     "Runs state = f(state, step) along each sequence and gives the final state. An empty "
     "sequence gives `initial`. It takes all that recurrence does.",
     "fold((total, v) => 10 * total + v, seq([[1, 2, 3], [4]]))", "[123, 4]",
     .variant = KEEP_FINAL},
    {"_inputs_of(f: function, x)", run_inputs_of,
     "Checks a recurrence's inputs. Gives whether x lists several, and whether f takes their steps "
     "as a list."},
    {0},
};
