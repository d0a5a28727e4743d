/* Putting an operation on the tape, and the elementwise ones. */
#include "interp/grad/tape.h"
#include "interp/library/library.h"
#include "interp/operators/operator.h"

Value traced_call_named(const char *name, int count, const Value *arguments) {
    int first = 0;
    while (!holds_traced(arguments[first])) first++;
    return call_named(first_traced(arguments[first])->tape->interp, name, count, arguments);
}

Value traced_stacked(Value value) {
    if (value.kind != VALUE_LIST || !holds_traced(value)) return value_retain(value);
    return traced_call_named("stack", 1, &value);
}

static bool keep_likes(Tape *tape, const List *items) {
    Context *ctx = &tape->interp->context;
    SCOPED_VALUE likes = list_new(ctx, items->count);
    for (int64_t i = 0; i < items->count; i++) {
        Value item = primal_of(items->items[i]);
        bool is_array = is_number(item) || has_axes(item);
        SCOPED_VALUE array =
            is_array ? value_retain(item) : value_of_tensor(value_to_array(ctx, item));
        if (failed(array) || !list_push(ctx, likes, value_retain(tape_like(tape, array))))
            return false;
    }
    return !failed(likes) && tape_keep(tape, likes);
}

typedef struct {
    const Value *arguments;
    Value result;
    int64_t part;
} Outcome;

static bool link_parameter(Tape *tape, const Rule *rule, int parameter, Value source,
                           const Outcome *outcome) {
    if (!tape_link(tape, rule, rule->takes_items ? NO_STEP : source.integer) ||
        (rule->takes_items && !tape_keep(tape, source)))
        return false;
    for (int i = 0; i < rule->count; i++) {
        int8_t need = rule->needs[i];
        bool is_kept = need >= 0             ? tape_keep(tape, outcome->arguments[need])
                       : need == NEED_RESULT ? tape_keep(tape, outcome->result)
                       : need == NEED_PART   ? tape_keep(tape, value_int(outcome->part))
                       : need == NEED_LIKES  ? keep_likes(tape, outcome->arguments[parameter].list)
                                             : true;
        if (!is_kept) return false;
    }
    return true;
}

static bool is_constant(Value source) {
    return source.kind == VALUE_INT && source.integer == NO_STEP;
}

/* Borrows one of the results. What holds no floats has no gradient, and needs no rule. */
static Value record_part(Tape *tape, TapeKind kind, Rules *rules, const Value *sources,
                         const Outcome *outcome, Value part) {
    bool is_array = is_differentiable(part);
    if (!is_array && !holds_floats(part)) return value_retain(part);
    TapeStep step = tape_begin(tape, kind);
    for (int i = 0; i < rules->native->signature.count; i++) {
        if (is_constant(sources[i])) continue;
        const Rule *rule = rule_for(tape->interp, rules, i);
        bool is_ruled = rule && rule_exists(rule) && (is_array || !rule->count);
        if (!rule || (!is_ruled && !fail_no_rule(&tape->interp->context, rules, i)) ||
            (rule->count && !link_parameter(tape, rule, i, sources[i], outcome)))
            return FAILED;
    }
    if (tape->link_count == step.first_link) return value_retain(part);
    return traced_new(tape, tape_end(tape, step, part), value_retain(part));
}

Value record_call(Tape *tape, TapeKind kind, Rules *rules, const Value *arguments,
                  const Value *sources, Value result) {
    SCOPED_VALUE whole = result;
    Outcome outcome = {arguments, whole};
    if (whole.kind != VALUE_LIST) return record_part(tape, kind, rules, sources, &outcome, whole);
    Context *ctx = &tape->interp->context;
    SCOPED_VALUE parts = list_named(list_new(ctx, whole.list->count), whole.list->names);
    for (; outcome.part < whole.list->count && !failed(parts); outcome.part++) {
        Value part = whole.list->items[outcome.part];
        if (!list_push(ctx, parts, record_part(tape, kind, rules, sources, &outcome, part)))
            return FAILED;
    }
    return value_retain(parts);
}

static int64_t cost_of(OperationId id) {
    enum { COST_OF_A_FUNCTION = 8 };
    bool is_simple = id <= OP_MULTIPLY || (id >= OP_NEGATIVE && id <= OP_MINIMUM) ||
                     id == OP_SQUARE || id >= OP_RELU;
    return is_simple ? 1 : COST_OF_A_FUNCTION;
}

static bool is_two(Value value) {
    return value.plain && (value.kind == VALUE_INT ? value.integer == 2
                                                   : value.kind == VALUE_FLOAT && value.real == 2);
}

static Value operate_on_stacked(Context *ctx, OperationId id, const Value *operands) {
    Value stacked[MAX_OPERANDS];
    int count = 0;
    while (count < operations[id].arity &&
           !failed(stacked[count] = traced_stacked(operands[count])))
        count++;
    Value result = count == operations[id].arity ? apply_operation(ctx, id, stacked) : FAILED;
    while (count) value_release(stacked[--count]);
    return result;
}

/* The result stays a formula, and so do the operands that the tape keeps. The backward pass then
 * computes them again within its own formulas, which is quicker than memory. */
Value traced_operate(Context *ctx, OperationId id, const Value *operands) {
    if (id == OP_POWER && is_two(operands[1])) id = OP_SQUARE;
    int arity = operations[id].arity;
    Tape *tape = NULL;
    for (int i = 0; i < arity; i++) {
        if (operands[i].kind == VALUE_LIST && holds_traced(operands[i]))
            return operate_on_stacked(ctx, id, operands);
        tape = newer_tape(tape, operands[i]);
    }
    Value plain[MAX_OPERANDS] = {{0}}, sources[MAX_OPERANDS];
    int64_t cost = cost_of(id);
    for (int i = 0; i < arity; i++) {
        sources[i] = value_int(NO_STEP);
        if (!ready_for_use(ctx, operands[i]) ||
            failed(plain[i] = untraced_on(ctx, tape, operands[i], &sources[i].integer)))
            return FAILED;
        if (is_traced(operands[i])) cost += operands[i].traced->cost;
    }
    Value result = apply_operation(ctx, id, plain);
    if (!tape || !is_differentiable(result)) return result;
    Rules *rules = rules_of_operation(tape->interp, id);
    if (!rules) {
        value_release(result);
        return FAILED;
    }
    result = record_call(tape, TAPE_ELEMENTWISE, rules, plain, sources, result);
    if (is_traced(result) && primal_of(result).kind == VALUE_FORMULA) result.traced->cost = cost;
    return result;
}

Value traced_update(Context *ctx, Value x, const char *op, Value result) {
    SCOPED_VALUE held = result;
    if (failed(held)) return FAILED;
    Value old = primal_of(x), new = primal_of(held);
    Shape before = value_shape(old), after = value_shape(new);
    DType dtype = value_element_dtype(old), wide = value_element_dtype(new);
    if (!shape_equal(&before, &after) || dtype_kind(dtype) < dtype_kind(wide)) {
        fail(ctx, "%s= keeps the shape and dtype of %s, but the result is %s", op,
             describe(old).text, describe(new).text);
        hint(ctx, "x = x %s y makes a new tensor", op);
        return FAILED;
    }
    if (dtype == wide) return value_retain(held);
    if (!is_traced(held)) return value_of_tensor(value_to_array_as(ctx, held, dtype));
    return traced_call_named("astype", 2, (Value[]){held, value_dtype(dtype)});
}
