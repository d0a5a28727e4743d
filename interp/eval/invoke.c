#include "interp/eval/invoke.h"

#include "interp/library/library.h"
#include "interp/tagged/overload.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"
#include "interp/values/version.h"

Value refuse_call(Interp *interp) {
    Context *ctx = &interp->context;
    if (!keep_going(ctx)) return FAILED;
    if (interp->call_depth > MAX_CALL_DEPTH) {
        fail(ctx, "calls are nested more than %d deep", MAX_CALL_DEPTH);
    } else {
        fail(ctx, "calls and expressions are nested too deep for the stack, at %d calls",
             interp->call_depth);
    }
    hint(ctx, "check that the recursion reaches its end, or write a loop");
    return FAILED;
}

void start_locals(Function *function, Value *slots) {
    const Prototype *prototype = function->prototype;
    const Value *captured = function->values + prototype->signature.count;
    for (int i = prototype->signature.count; i < prototype->slot_count; i++) slots[i] = UNBOUND;
    for (int i = 0; i < prototype->capture_count; i++)
        slots[prototype->captures[i].slot] = value_retain(captured[i]);
    if (prototype->own_slot == NO_SLOT) return;
    slots[prototype->own_slot] =
        value_retain((Value){.kind = VALUE_FUNCTION, .function = function});
}

/* The caller's references would keep the function from writing in place. Those that the library is
 * given stay, or stay as versions, since an error there shows the arguments. */
static void give_up_arguments(Value callee, const Arguments *arguments) {
    bool is_library = is_library_function(callee);
    if (is_library && !callee.function->prototype->written_parameters) return;
    for (Value *given = arguments->spare; given < arguments->spare + arguments->count; given++) {
        if (!is_worth_lending(*given)) continue;
        Value version = is_library ? version_of(NULL, *given) : NONE;
        if (!failed(version)) cell_set(given, version);
    }
}

static RARE void recall_arguments(const Arguments *arguments) {
    for (Value *given = arguments->spare; given < arguments->spare + arguments->count; given++) {
        if (!value_recall(&(Context){.threads = 1}, given)) cell_set(given, NONE);
    }
}

static Value invoke_function(Interp *interp, Value callee, const Arguments *arguments) {
    Function *function = callee.function;
    Value slots[function->prototype->slot_count + 1];
    if (arguments->keyword_count == 0 &&
        takes_in_order(&function->prototype->signature, arguments->count)) {
        for (int i = 0; i < arguments->count; i++) slots[i] = value_retain(arguments->values[i]);
        fill_defaults(function, slots, arguments->count);
    } else if (!bind_arguments(&interp->context, callee, arguments, slots)) {
        return FAILED;
    }
    if (!arguments->spare) return run_function(interp, function, slots);
    give_up_arguments(callee, arguments);
    Value result = run_function(interp, function, slots);
    if (failed(result)) recall_arguments(arguments);
    return result;
}

/* A built-in may give a single number as a formula or as a tensor with no axes. Consumes it. */
static Value as_ordinary_value(Context *ctx, Value result) {
    bool is_single = result.kind == VALUE_FORMULA
                         ? formula_rank(result.formula) == 0
                         : result.kind == VALUE_TENSOR && result.tensor->ndim == 0;
    if (!is_single) return result;
    Scalar constant = {.plain = result.plain};
    if (result.kind == VALUE_FORMULA) formula_is_constant(result.formula, &constant);
    Value number =
        result.kind == VALUE_FORMULA ? value_force(ctx, result) : value_of_tensor(result.tensor);
    number.plain = constant.plain;
    return number;
}

/* Most calls need no matching and no conversion, and then `args` can borrow. */
static bool borrow_arguments(const Native *native, const Arguments *arguments, Value *args) {
    if (arguments->keyword_count || !takes_in_order(&native->signature, arguments->count))
        return false;
    int i = 0;
    for (; i < arguments->count; i++) {
        words_put(&args[i], words_at(&arguments->values[i]));
        if (!is_ready_for(native->parameters[i].type, args[i])) return false;
    }
    for (; i < native->signature.count; i++) args[i] = native->defaults[i];
    return true;
}

Value invoke_builtin(Interp *interp, const Native *native, const Arguments *arguments) {
    Context *ctx = &interp->context;
    Value args[MAX_BUILTIN_PARAMETERS];
    if (UNLIKELY(stack_is_low(&interp->stack))) return refuse_call(interp);
    if (UNLIKELY(interp->open_tapes)) {
        Value traced = traced_intercept(interp, native, arguments);
        if (traced.kind != VALUE_UNBOUND) return as_ordinary_value(ctx, traced);
    }
    bool borrows = borrow_arguments(native, arguments, args);
    if (!borrows &&
        !bind_arguments(ctx, (Value){VALUE_BUILTIN, .builtin = native}, arguments, args))
        return as_ordinary_value(ctx, invoke_overload(interp, native, arguments));
    Value result =
        native->record.run(&(Call){interp, ctx, args, native->record.variant, arguments->is_method,
                                   borrows ? arguments->spare : NULL});
    if (!borrows) release_slots(args, native->signature.count);
    if (failed(result)) result = invoke_overload(interp, native, arguments);
    return result.kind < VALUE_TENSOR ? result : as_ordinary_value(ctx, result);
}

Value invoke_bound(Interp *interp, const Native *native, Value *args, bool is_method) {
    Context *ctx = &interp->context;
    return as_ordinary_value(ctx, retry_run(&(Retry){interp, ctx, native, args, is_method}));
}

static Value convert_to(Interp *interp, DType dtype, Value x) {
    Context *ctx = &interp->context;
    x = dtype == DTYPE_BOOL ? verdict_of(x) : x;
    if (is_tagged(x) && dtype != DTYPE_BOOL)
        return family_of(x.tagged->tag)->to_numbers(ctx, x.tagged, dtype);
    if (holds_traced(x)) return traced_call_named("astype", 2, (Value[]){x, value_dtype(dtype)});
    if (has_axes(x)) return value_of_formula(formula_cast(ctx, value_to_formula(ctx, x), dtype));
    if (dtype == DTYPE_BOOL) {
        bool truth;
        return value_truth(ctx, x, &truth) ? value_bool(truth) : FAILED;
    }
    if (x.kind != VALUE_STRING) return value_of_tensor(value_to_array_as(ctx, x, dtype));
    const char *reader = dtype_is_integer(dtype) ? "int"
                         : dtype_is_float(dtype) ? "float"
                                                 : "complex";
    SCOPED_VALUE number = call_named(interp, reader, 1, &x);
    return failed(number) ? FAILED : convert_to(interp, dtype, number);
}

static Value invoke_dtype(Interp *interp, DType dtype, const Arguments *arguments) {
    if (arguments->keyword_count == 0 && arguments->count <= 1) {
        return convert_to(interp, dtype, arguments->count ? arguments->values[0] : value_int(0));
    }
    fail(&interp->context, "%s takes one value to convert", dtype_name(dtype));
    hint(&interp->context, "several numbers go in brackets: %s([1, 2])", dtype_name(dtype));
    return FAILED;
}

Value invoke(Interp *interp, Value callee, const Arguments *arguments) {
    switch (callee.kind) {
    case VALUE_FUNCTION: return invoke_function(interp, callee, arguments);
    case VALUE_BUILTIN: return invoke_builtin(interp, callee.builtin, arguments);
    case VALUE_DTYPE: return invoke_dtype(interp, callee.dtype, arguments);
    default:
        return fail_value(&interp->context, "expected a function, not %s", describe(callee).text);
    }
}

Value call_value(Interp *interp, Value function, int count, const Value *args) {
    Context *ctx = &interp->context;
    Value result = invoke(interp, function, &(Arguments){.count = count, .values = args});
    bool must_share = result.kind == VALUE_FORMULA && function.kind == VALUE_FUNCTION &&
                      function.function->prototype->is_python;
    result = value_force(ctx, result);
    return must_share ? value_share(ctx, result, SHARE_COPIES_VIEWS) : result;
}

Value call_named(Interp *interp, const char *name, int count, const Value *args) {
    Value function = library_find(interp, name);
    return failed(function) ? FAILED : call_value(interp, function, count, args);
}
