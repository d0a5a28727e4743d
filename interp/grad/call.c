/* Calls of built-ins on traced values. */
#include "interp/eval/invoke.h"
#include "interp/grad/tape.h"
#include "interp/grad/tree.h"
#include "interp/values/lazy.h"

#include <math.h>

/* A call with one owned argument for each parameter, not yet converted. */
typedef struct {
    Interp *interp;
    Rules *rules;
    int count;
    bool is_method;
    Value args[MAX_BUILTIN_PARAMETERS + 1];
} Bound;

static Value call_bound(Bound *call);

static bool replace(Value *place, Value value) {
    cell_set(place, value);
    return !failed(value);
}

/* Runs what the built-in could not take as a formula. */
static bool store_unless_fused(Context *ctx, const Parameter *parameter, Value *argument) {
    if (parameter->type == TAKES_FORMULA) return true;
    if (argument->kind == VALUE_FORMULA) return !failed(*argument = value_force(ctx, *argument));
    return !failed(stored_primal(ctx, *argument));
}

static Value run_untraced(Bound *call) {
    Context *ctx = &call->interp->context;
    const Native *native = call->rules->native;
    for (int i = 0; i < call->count; i++) {
        Value *argument = &call->args[i];
        if (!store_unless_fused(ctx, &native->parameters[i], argument) ||
            (first_traced(*argument) &&
             !replace(argument, is_traced(*argument) ? value_retain(primal_of(*argument))
                                                     : tree_untraced(ctx, *argument))))
            return FAILED;
    }
    return invoke_bound(call->interp, native, call->args, call->is_method);
}

static Value run_stand_in(Bound *call) {
    Value stand_in = call->rules->stand_in;
    call->args[call->count] = value_bool(call->is_method);
    int count = (int)min_int(function_signature(stand_in)->count, call->count + 1);
    return invoke(call->interp, stand_in, &(Arguments){.count = count, .values = call->args});
}

/* Replaces a list by its items as the older tapes see them, and gives their steps. */
static Value untrace_items(Tape *tape, Value *argument) {
    Context *ctx = &tape->interp->context;
    SCOPED_VALUE items = value_to_list(ctx, *argument);
    SCOPED_VALUE plain = failed(items) ? FAILED : list_new(ctx, items.list->count);
    SCOPED_VALUE sources = failed(plain) ? FAILED : list_new(ctx, items.list->count);
    for (int64_t i = 0; !failed(sources) && i < items.list->count; i++) {
        SCOPED_VALUE item = traced_stacked(items.list->items[i]);
        int64_t source;
        if (failed(stored_primal(ctx, item)) ||
            !list_push(ctx, plain, value_retain(untraced_on(ctx, tape, item, &source))) ||
            !list_push(ctx, sources, value_int(source)))
            return FAILED;
    }
    return !failed(sources) && replace(argument, value_retain(plain)) ? value_retain(sources)
                                                                      : FAILED;
}

/* The same for any parameter. */
static Value untrace_parameter(Bound *call, Tape *tape, int parameter) {
    Context *ctx = &call->interp->context;
    Value *argument = &call->args[parameter], source = value_int(NO_STEP);
    if (!store_unless_fused(ctx, &call->rules->native->parameters[parameter], argument))
        return FAILED;
    if (newest_within(NULL, *argument) != tape) return source;
    const Rule *rule = rule_for(call->interp, call->rules, parameter);
    if (!rule) return FAILED;
    if (rule->takes_items) return untrace_items(tape, argument);
    if (!is_traced(*argument) && rule->count == 0)
        return replace(argument, tree_untraced(ctx, *argument)) ? value_int(0) : FAILED;
    return replace(argument, traced_stacked(*argument)) &&
                   replace(argument,
                           value_retain(untraced_on(ctx, tape, *argument, &source.integer)))
               ? source
               : FAILED;
}

static bool check_is_closed_over_nothing(const Tape *tape, Value result) {
    if (newest_within(NULL, result) != tape) return true;
    Context *ctx = &tape->interp->context;
    fail(ctx, "a function with a custom gradient uses a differentiated value that is not one of "
              "its arguments");
    return hint(ctx, "pass that value as an argument, so that the rule can give its gradient");
}

static Value run_and_record(Bound *call, Tape *tape, const Value *sources) {
    Bound inner = *call;
    for (int i = 0; i < inner.count; i++) value_retain(inner.args[i]);
    Value result = call_bound(&inner);
    release_slots(inner.args, inner.count);
    if (failed(result) || !check_is_closed_over_nothing(tape, result)) {
        value_release(result);
        return FAILED;
    }
    tape->has_custom_rule |= call->rules->is_custom;
    bool is_elementwise = call->rules->is_elementwise;
    if (!is_elementwise) result = value_force(&call->interp->context, result);
    return record_call(tape, is_elementwise ? TAPE_ELEMENTWISE : TAPE_CALL, call->rules, call->args,
                       sources, result);
}

static Value call_bound(Bound *call) {
    Tape *tape = NULL;
    for (int i = 0; i < call->count; i++) tape = newest_within(tape, call->args[i]);
    if (!tape) return run_untraced(call);
    Value instead = call->rules->stand_in.kind != VALUE_UNBOUND ? run_stand_in(call) : NONE;
    if (!is_none(instead)) return instead;
    SCOPED_VALUE first = value_retain(call->args[0]);
    Value sources[MAX_BUILTIN_PARAMETERS];
    int count = 0;
    while (count < call->count && !failed(sources[count] = untrace_parameter(call, tape, count)))
        count++;
    Value result = count == call->count ? run_and_record(call, tape, sources) : FAILED;
    release_slots(sources, count);
    if (!traced_note_view(&call->interp->context, first, result)) cell_set(&result, FAILED);
    return result;
}

/* A function may be closed over traced values, which no argument shows. */
static Value call_with_function(Bound *call) {
    Value result = run_stand_in(call);
    return is_none(result) ? run_untraced(call) : result;
}

static Value call_traced(Interp *interp, Rules *rules, const Arguments *arguments,
                         Value (*run)(Bound *)) {
    Context *ctx = &interp->context;
    const Native *native = rules->native;
    Value callee = {VALUE_BUILTIN, .builtin = native};
    for (int i = 0; i < arguments->count; i++) {
        if (!ready_for_use(ctx, arguments->values[i])) return FAILED;
    }
    Bound call;
    call.interp = interp;
    call.rules = rules;
    call.count = native->signature.count;
    call.is_method = arguments->is_method;
    bool is_bound = bind_given(ctx, callee, arguments, call.args) &&
                    (take_defaults(native, call.args) || bind_complete(ctx, callee, call.args));
    Value result = is_bound ? run(&call) : FAILED;
    release_slots(call.args, call.count);
    return result;
}

/* A gradient does not need the loss itself, and with it all the formula that it sums, so a total of
 * a formula waits until something asks for it. */
static Value total_later(Interp *interp, Rules *rules, Value x) {
    Context *ctx = &interp->context;
    Tape *tape = x.traced->tape;
    Value arguments[MAX_BUILTIN_PARAMETERS], sources[MAX_BUILTIN_PARAMETERS];
    for (int i = 0; i < rules->native->signature.count; i++) {
        arguments[i] = i ? rules->native->defaults[i] : x.traced->value;
        sources[i] = value_int(i ? NO_STEP : x.traced->step);
    }
    Value form =
        value_of_scalar(ctx, scalar_cast(scalar_float(NAN), value_element_dtype(arguments[0])));
    form.plain = false;
    SCOPED_VALUE total = record_call(tape, TAPE_CALL, rules, arguments, sources, form);
    if (failed(total)) return FAILED;
    total.traced->owed =
        lazy_call(interp, ctx, (Value){VALUE_BUILTIN, .builtin = rules->native}, arguments[0]);
    return failed(total.traced->owed) ? FAILED : value_retain(total);
}

static bool can_wait(const Interp *interp, const Rules *rules, const Arguments *arguments) {
    Value x = arguments->values[0];
    return arguments->count == 1 && !arguments->keyword_count && is_traced(x) &&
           x.traced->refs == 1 && !x.traced->views && x.traced->value.kind == VALUE_FORMULA &&
           still_traced(x).traced == x.traced && !interp->watch && rules->is_total;
}

/* Lists are not searched here: a built-in that computes on one refuses it, and is tried again. */
Value traced_intercept(Interp *interp, const Native *native, const Arguments *arguments) {
    bool has_traced = false, runs_function = native->parameters[0].type == TAKES_FUNCTION;
    for (int i = 0; i < arguments->count; i++) has_traced |= is_traced(arguments->values[i]);
    if (!has_traced && !runs_function) return UNBOUND;
    Rules *rules = rules_of(interp, native);
    if (!rules) return FAILED;
    if (runs_function && rules->stand_in.kind != VALUE_UNBOUND)
        return call_traced(interp, rules, arguments, call_with_function);
    if (!has_traced || rules->treatment != TRACED_RECORDED) return UNBOUND;
    if (can_wait(interp, rules, arguments)) return total_later(interp, rules, arguments->values[0]);
    return call_traced(interp, rules, arguments, call_bound);
}

Value traced_retry(Interp *interp, const Native *native, const Arguments *arguments) {
    if (interp->context.error.kind != ERROR_INVALID) return UNBOUND;
    bool has_traced = false;
    for (int i = 0; !has_traced && i < arguments->count; i++)
        has_traced = first_traced(arguments->values[i]) != NULL;
    if (!has_traced) return UNBOUND;
    Rules *rules = rules_of(interp, native);
    if (!rules) return FAILED;
    if (rules->treatment == TRACED_HANDED_ON) return UNBOUND;
    return call_traced(interp, rules, arguments, call_bound);
}
