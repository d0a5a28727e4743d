/* The functions of Python and NumPy that differ from tsr's and must still join a fused expression.
 */
#include "interp/operators/operator.h"
#include "interp/python/python.h"

static Value run_abs(const Call *call) {
    Value x = call->args[0];
    if (x.kind == VALUE_BOOL && x.plain) return value_int(x.integer);
    if (x.kind == VALUE_LIST)
        return fail_value(call->ctx, "abs takes a number or an array, not a list");
    return value_share(call->ctx, apply_operation(call->ctx, OP_ABSOLUTE, &x), SHARE_COPIES_VIEWS);
}

/* NumPy's where wraps a Python integer that the other side's dtype cannot hold. */
static Value wrapped_beside(Context *ctx, Value x, Value other) {
    bool is_typed = has_axes(other) || (is_number(other) && !other.plain);
    if (x.kind != VALUE_INT || !x.plain || !is_typed ||
        !dtype_is_integer(value_element_dtype(other)))
        return value_retain(x);
    Scalar wrapped = scalar_cast(value_scalar(x), value_element_dtype(other));
    wrapped.plain = false;
    return value_of_scalar(ctx, wrapped);
}

static Value run_where(const Call *call) {
    Context *ctx = call->ctx;
    const Value *args = call->args;
    if (is_none(args[1]) != is_none(args[2]))
        return fail_value(ctx, "np.where takes a condition alone, or with both x and y");
    if (is_none(args[1]))
        return value_share(ctx, call_named(call->interp, "nonzero", 1, args), SHARE_AS_NUMPY);
    SCOPED_VALUE x = wrapped_beside(ctx, args[1], args[2]);
    SCOPED_VALUE y = failed(x) ? FAILED : wrapped_beside(ctx, args[2], args[1]);
    if (failed(y)) return FAILED;
    return value_share(ctx, apply_operation(ctx, OP_COND, (Value[]){args[0], x, y}),
                       SHARE_AS_NUMPY);
}

/* The part of a stored array is a view of it. */
static Value run_part(const Call *call) {
    OperationId id = call->variant;
    if (call->args[0].kind == VALUE_FORMULA) return apply_operation(call->ctx, id, call->args);
    return call_named(call->interp, id == OP_REAL ? "_real_view" : "_imag_view", 1, call->args);
}

static Value run_update_at(const Call *call) {
    const Value *args = call->args;
    const Builtin *record = args[0].kind == VALUE_BUILTIN ? &args[0].builtin->record : NULL;
    OperationId id = record && record->variant < OP_COUNT ? record->variant : OP_COUNT;
    if (id == OP_COUNT || operations[id].signature != record->signature ||
        operations[id].arity != 2)
        return value_bool(false);
    bool done = array_update_at(call->ctx, args[1].tensor, args[2].list, id, args[3]);
    return done ? value_bool(true) : FAILED;
}

static void make_pythons(List *list) {
    list->shared = true;
    for (int64_t i = 0; i < list->count && list->items[i].kind == VALUE_LIST; i++)
        make_pythons(list->items[i].list);
}

static Value run_nested_lists(const Call *call) {
    Value lists = call_named(call->interp, "tolist", 1, call->args);
    if (lists.kind == VALUE_LIST) make_pythons(lists.list);
    return lists;
}

static Value run_call_unadapted(const Call *call) {
    Context *ctx = call->ctx;
    const List *given = call->args[1].list;
    Dict *named = call->args[2].dict;
    SCOPED_VALUE values = list_copy_of(ctx, given->count, given->items);
    SCOPED_VALUE keywords = failed(values) ? FAILED : value_to_list(ctx, call->args[2]);
    for (int64_t i = 0; i < named->count && !failed(keywords); i++) {
        if (!list_push(ctx, values, value_retain(dict_value(ctx, named, i)))) return FAILED;
    }
    if (failed(keywords)) return FAILED;
    Arguments arguments = {(int)values.list->count, (int)named->count, values.list->items,
                           keywords.list->items, call->args[3].integer};
    return python_result(ctx, call->args[0], invoke(call->interp, call->args[0], &arguments));
}

static Value run_parameter_names(const Call *call) {
    const Signature *signature =
        call->args[0].kind == VALUE_DTYPE ? &(Signature){0} : function_signature(call->args[0]);
    SCOPED_VALUE names = list_new(call->ctx, signature->count);
    for (const Parameter *each = signature->parameters;
         each && each < signature->parameters + signature->count; each++) {
        if (!list_push(call->ctx, names,
                       value_string_bytes(call->ctx, each->name, (size_t)each->length)))
            return FAILED;
    }
    return value_retain(names);
}

static Value run_positional_count(const Call *call) {
    if (call->args[0].kind == VALUE_DTYPE) return value_int(1);
    const Signature *signature = function_signature(call->args[0]);
    return signature->rest == NO_PARAMETER ? value_int(signature->positional) : NONE;
}

static Value run_is_elementwise(const Call *call) {
    Value function = call->args[0];
    return value_bool(function.kind == VALUE_BUILTIN &&
                      strcmp(function.builtin->topic, "elementwise") == 0);
}

static Value run_function_name(const Call *call) {
    const char *name = function_name(call->args[0]), *dot = strrchr(name, '.');
    return value_string(call->ctx, dot ? dot + 1 : name);
}

static Value run_leave_python(const Call *call) {
    return module_leave_python(call->interp, &call->interp->main) ? NONE : FAILED;
}

const Builtin python_arrays_builtins[] = {
    {"py.builtins.abs(x: formula)", run_abs, "The absolute value."},
    {"py.numpy.where(condition: formula, x: formula=None, y: formula=None)", run_where,
     "x where the condition holds and y elsewhere; alone, a tuple of the positions where it "
     "holds."},
    {"py.numpy.real(val: formula)", run_part, "The real part.", .variant = OP_REAL},
    {"py.numpy.imag(val: formula)", run_part, "The imaginary part.", .variant = OP_IMAG},
    {"_update_at(f: function, a: tensor, entries: list, b)", run_update_at,
     "A ufunc's `at`, in place. False, with nothing done, unless f is one binary operation."},
    {"_nested_lists(a: tensor)", run_nested_lists, "An array of numbers as Python's lists."},
    {"_call_unadapted(f: function, given: list, named: dict, is_method: bool)", run_call_unadapted,
     "f(*given, **named) as Python code has it, with no help for NumPy's keywords."},
    {"_parameter_names(f: function)", run_parameter_names, "The names of a function's parameters."},
    {"_positional_count(f: function)", run_positional_count,
     "The most arguments that f takes by position, or None if it takes any number."},
    {"_is_elementwise(f)", run_is_elementwise,
     "Whether f is a built-in that works on each element."},
    {"py.methods.function.get___name__(f: function)", run_function_name, "A function's name."},
    {"py.builtins.leave_python()", run_leave_python,
     "Gives later entries at the prompt tsr's meaning again."},
    {0},
};
