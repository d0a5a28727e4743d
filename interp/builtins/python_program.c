/* What Python code asks of the program and its values: arguments, clocks, attributes and types. */
#include "interp/print/unicode.h"
#include "interp/python/python.h"

#include <time.h>

static Value run_arguments(const Call *call) {
    Interp *interp = call->interp;
    SCOPED_VALUE words = shared_list_new(call->ctx, 0);
    Value given = interp->script_arguments;
    if (given.kind != VALUE_LIST)
        return list_push(call->ctx, words, value_string(call->ctx, "")) ? value_retain(words)
                                                                        : FAILED;
    return list_push_all(call->ctx, words, given) ? value_retain(words) : FAILED;
}

static Value run_clock(const Call *call) {
    struct timespec now;
    clock_gettime(call->variant, &now);
    return value_float((double)now.tv_sec + 1e-9 * (double)now.tv_nsec);
}

static Value run_sleep(const Call *call) {
    static const double LONGEST_NAP = 0.02;
    if (!(call->args[0].real >= 0))
        return fail_value(call->ctx, "the time to sleep cannot be negative");
    for (double left = call->args[0].real; left > 0; left -= LONGEST_NAP) {
        if (!keep_going(call->ctx)) return FAILED;
        nanosleep(
            &(struct timespec){.tv_nsec = (long)(1e9 * (left < LONGEST_NAP ? left : LONGEST_NAP))},
            NULL);
    }
    return NONE;
}

static Value run_write_error(const Call *call) {
    SCOPED_TEXT text = {0};
    const String *string = call->args[0].string;
    print_harmless(&text, string->bytes, (size_t)string->length, "\n\t\r");
    return interp_write(call->interp, STREAM_ERROR, &text) ? value_int(string->characters) : FAILED;
}

static Value run_getattr(const Call *call) {
    Value x = call->args[0], name = call->args[1];
    const List *fallback = call->args[2].list;
    bool is_keyed = x.kind == VALUE_DICT && !x.dict->module && dict_find(x.dict, name) >= 0 &&
                    !is_callable(dict_value(call->ctx, x.dict, dict_find(x.dict, name)));
    Value found =
        is_keyed ? UNBOUND
                 : python_attribute(call->interp, x, name, attribute_named(name.string->bytes));
    if (found.kind != VALUE_UNBOUND) return found;
    if (fallback->count) return value_retain(fallback->items[0]);
    return fail_value(call->ctx, "%s has no attribute `%s`", describe(x).text, name.string->bytes);
}

static Value run_setattr(const Call *call) {
    return python_set_attribute(call->interp, call->args[0], call->args[1], call->args[2]) ? NONE
                                                                                           : FAILED;
}

static Value run_id(const Call *call) {
    if (call->args[0].kind < VALUE_TENSOR)
        return fail_value(call->ctx, "in tsr, %s has no address", describe(call->args[0]).text);
    return value_int(call->args[0].integer);
}

/* `plain` tells python_write that the dtype stands for the class of its scalars. */
static Value run_scalar_class(const Call *call) {
    return (Value){VALUE_DTYPE, .plain = true, .dtype = call->args[0].dtype};
}

const Builtin python_program_builtins[] = {
    {"_script_arguments()", run_arguments, "The script's path and its arguments."},
    {"_write_error(text: str)", run_write_error, "Writes to standard error."},
    {"_scalar_class(dtype: dtype)", run_scalar_class,
     "What type() gives for a scalar of that dtype."},
    {"py.time.time()", run_clock, "Seconds since 1970.", .variant = CLOCK_REALTIME},
    {"py.time.perf_counter()", run_clock, "Seconds on a clock that never goes back.",
     .variant = CLOCK_MONOTONIC},
    {"py.time.process_time()", run_clock, "Seconds of processor time.",
     .variant = CLOCK_PROCESS_CPUTIME_ID},
    {"py.time.sleep(seconds: float)", run_sleep, "Waits."},
    {"py.builtins.getattr(x, name: str, *default)", run_getattr, "x.name, or the default."},
    {"py.builtins.setattr(x, name: str, value)", run_setattr, "x.name = value."},
    {"py.builtins.id(x)", run_id,
     "A number that tells an array, a list or a dict from every other."},
    {0},
};
