/* The built-ins that mean something of their own for text. */
#include "interp/text/text.h"
#include "interp/values/ordering.h"
#include "ops/base/memory.h"
#include "ops/text/order.h"

static Value method_on_string(void *retry, Value string) {
    retry_replace(retry, 0, value_retain(string));
    return retry_run(retry);
}

/* Tries the other arguments on "" first, so that a bad one is not blamed on a row. */
static Value run_method(Retry *retry) {
    Context *ctx = retry->ctx;
    if (!is_text(retry->args[0]) && !is_string_list(retry->args[0])) return UNBOUND;
    SCOPED_TAGGED x = value_to_text(ctx, retry->args[0]);
    if (!x || !retry_replace(retry, 0, value_string(ctx, ""))) return FAILED;
    for (int i = 1; i < retry->native->signature.count; i++) {
        if (!retry_replace(retry, i, value_untagged(ctx, value_retain(retry->args[i]))))
            return FAILED;
    }
    SCOPED_VALUE trial = retry_run(retry);
    return failed(trial) ? FAILED : text_each(ctx, x, method_on_string, retry);
}

/* The three parts of each string, as three vectors. */
static Value run_partition(Retry *retry) {
    if (!is_text(retry->args[0]) || retry->args[1].kind != VALUE_STRING) return UNBOUND;
    SCOPED_VALUE parts = run_method(retry);
    return failed(parts) ? FAILED : call_named(retry->interp, "_three_parts", 1, &parts);
}

/* Runs the built-in on the strings' ranks, and turns its result back into text. */
static Value run_on_ranks(Retry *retry) {
    Context *ctx = retry->ctx;
    if (!is_text(retry->args[0])) return UNBOUND;
    SCOPED_TAGGED x = text_trimmed(ctx, retry->args[0].tagged);
    const int32_t *ranks = x ? vocabulary_ranks(ctx, x->vocabulary) : NULL;
    SCOPED_MEMORY int32_t *codes =
        ranks ? memory_alloc(ctx, x->vocabulary->count, sizeof *codes) : NULL;
    if (!codes ||
        !retry_replace(retry, 0, value_of_tensor(codes_look_up(ctx, x->codes, DTYPE_INT32, ranks))))
        return FAILED;
    for (int32_t code = 0; code < x->vocabulary->count; code++) codes[ranks[code]] = code;
    SCOPED_VALUE result = retry_run(retry);
    SCOPED_TENSOR chosen = value_to_array_as(ctx, result, DTYPE_INT32);
    if (!chosen) return FAILED;
    return value_of_tagged(ctx,
                           tagged_like(ctx, x, codes_look_up(ctx, chosen, DTYPE_INT32, codes)));
}

/* Python's forms, with several values, key= or default=, take a list. */
static Value run_extreme(Retry *retry) {
    Value x = retry->args[0];
    if (!is_text(x) || !is_none(retry->args[retry_find(retry, "initial")])) return UNBOUND;
    int key = retry_find(retry, "key");
    bool is_python =
        key != NO_PARAMETER && (!is_none(retry->args[key]) || x.tagged->codes->size == 0 ||
                                (!retry->is_method && !is_none(retry->args[1])));
    if (!is_python) return run_on_ranks(retry);
    return retry_replace(retry, 0, value_untagged(retry->ctx, value_retain(x))) ? retry_run(retry)
                                                                                : FAILED;
}

static Value run_tolist(Retry *retry) {
    return is_text(retry->args[0]) ? tagged_spelled(retry->ctx, retry->args[0].tagged) : UNBOUND;
}

static Value run_where(Retry *retry) {
    const Value *args = retry->args;
    bool has_strings = args[1].kind == VALUE_STRING || args[2].kind == VALUE_STRING ||
                       is_string_list(args[1]) || is_string_list(args[2]);
    return has_strings && !is_none(args[1]) && !is_none(args[2])
               ? tagged_operate(retry->ctx, OP_COND, args)
               : UNBOUND;
}

/* pandas' x.map(table), which has the text where map has its function. */
static Value run_map(Retry *retry) {
    const Value *args = retry->args;
    if (!is_text(args[0]) || args[1].kind != VALUE_DICT) return UNBOUND;
    return call_named(retry->interp, "_map_text", 2, args);
}

const Overload text_overloads[] = {
    {"upper lower casefold swapcase capitalize title strip lstrip rstrip ljust rjust center zfill "
     "isdigit isdecimal isnumeric isalpha isalnum isspace isupper islower istitle isascii find "
     "rfind "
     "startswith endswith removeprefix removesuffix replace _split_text rsplit splitlines",
     run_method},
    {"partition rpartition", run_partition},
    {"sort partition", run_on_ranks},
    {"max min amax amin", run_extreme},
    {"map", run_map},
    {"tolist", run_tolist},
    {"cond where py.numpy.where", run_where},
    {0},
};
