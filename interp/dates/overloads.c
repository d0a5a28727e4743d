/* The built-ins that mean something of their own for dates and durations. */
#include "interp/dates/dates.h"

/* Of dates or durations, or of their dtype. Else NULL. */
static const Tag *time_tag_of(Value value) {
    const Tag *tag = value_as_tag(value);
    return tag && tag->storage == DTYPE_INT64 ? tag : time_tag_within(value);
}

/* Hands all arguments to the function of stdlib/dates/ that is named after the built-in. */
static Value run_in_library(Retry *retry) {
    int count = retry->native->signature.count;
    bool has_times = false;
    for (int i = 0; i < count; i++) {
        has_times |= time_tag_of(retry->args[i]) != NULL;
        if (!retry_replace(retry, i, value_force(retry->ctx, value_retain(retry->args[i]))))
            return FAILED;
    }
    if (!has_times) return UNBOUND;
    SCOPED_TEXT name = {0};
    text_printf(&name, "_time_%s", retry->native->name);
    return text_check(retry->ctx, &name)
               ? call_named(retry->interp, text_string(&name), count, retry->args)
               : FAILED;
}

/* As in a sum: a date with a duration gives a date, and whole numbers adapt. */
static Value run_promotion(Retry *retry) {
    bool is_pair = retry->native->signature.count == 2;
    const Value *given = is_pair ? retry->args : retry->args[0].list->items;
    const Tag *common = NULL;
    bool has_others = false;
    for (int64_t i = 0; i < (is_pair ? 2 : retry->args[0].list->count); i++) {
        const Tag *tag = time_tag_of(given[i]);
        DateUnit unit;
        has_others |= !tag && given[i].kind != VALUE_INT;
        if (!tag) continue;
        if (!unit_in_common(retry->ctx, tag, common ? common : tag, &unit)) return FAILED;
        common = tag_with_unit(common && is_datetime_tag(common) ? common : tag, unit);
    }
    if (!common || !has_others) return common ? value_tag(common) : UNBOUND;
    fail(retry->ctx, "expected numbers, not %s", common->name);
    hint(retry->ctx, "%s", family_of(common)->advice);
    return FAILED;
}

/* ---- Order ---- */

typedef enum { AS_CODES, AS_KEYS, AS_DESCENDING_KEYS } Encoding;

static bool replace_encoded(Retry *retry, int position, const Tagged *x, Encoding encoding) {
    Formula *codes = formula_of(retry->ctx, x->codes);
    if (encoding != AS_CODES)
        codes = keys_of_codes(retry->ctx, codes, encoding == AS_DESCENDING_KEYS);
    bool fuses = retry->native->parameters[position].type == TAKES_FORMULA;
    Value value = numbers_value(retry->ctx, codes);
    return retry_replace(retry, position, fuses ? value : value_force(retry->ctx, value));
}

/* Runs the built-in on integers. Unless it gives positions, its result is then decoded. */
static Value run_encoded(Retry *retry, Encoding encoding) {
    Context *ctx = retry->ctx;
    SCOPED_TAGGED x = value_to_times(ctx, retry->args[0], time_tag_within(retry->args[0]), false);
    SCOPED_VALUE result = x && replace_encoded(retry, 0, x, encoding) ? retry_run(retry) : FAILED;
    if (failed(result) || strncmp(retry->native->name, "arg", 3) == 0) return value_retain(result);
    SCOPED_TENSOR stored = value_to_array_as(ctx, result, DTYPE_INT64);
    Formula *codes = formula_of(ctx, stored);
    if (encoding != AS_CODES) codes = codes_of_keys(ctx, codes, encoding == AS_DESCENDING_KEYS);
    return times_value(ctx, x->tag, codes);
}

/* NaT comes last in both directions, as NaN does. */
static Value run_sorting(Retry *retry) {
    int descending = retry_find(retry, "descending");
    Value is_descending = retry->args[descending];
    if (!time_tag_within(retry->args[0]) || is_descending.kind != VALUE_BOOL) return UNBOUND;
    retry_replace(retry, descending, value_bool(false));
    return run_encoded(retry, is_descending.integer ? AS_DESCENDING_KEYS : AS_KEYS);
}

/* NaT wins, as NaN does. */
static Value run_extreme(Retry *retry) {
    if (!time_tag_within(retry->args[0])) return UNBOUND;
    int initial = retry_find(retry, "initial"), key = retry_find(retry, "key");
    if (key != NO_PARAMETER &&
        (!is_none(retry->args[key]) || (!retry->is_method && !is_none(retry->args[1]))))
        return UNBOUND;
    Encoding encoding = strstr(retry->native->name, "max") ? AS_KEYS : AS_CODES;
    if (initial == NO_PARAMETER || is_none(retry->args[initial]))
        return run_encoded(retry, encoding);
    Tagged *parts[2] = {0};
    Value sides[] = {retry->args[0], retry->args[initial]};
    bool ok = values_unify(retry->ctx, time_tag_within(sides[0]), 2, sides, parts) &&
              replace_encoded(retry, initial, parts[1], encoding) &&
              retry_replace(retry, 0, value_of_tagged(retry->ctx, tagged_retain(parts[0])));
    tagged_release(parts[0]);
    tagged_release(parts[1]);
    return ok ? run_encoded(retry, encoding) : FAILED;
}

static Value run_running_extreme(Retry *retry) {
    if (!is_time(retry->args[0])) return UNBOUND;
    retry_replace(retry, retry_find(retry, "dtype"), value_dtype(DTYPE_INT64));
    return run_encoded(retry, strstr(retry->native->name, "max") ? AS_KEYS : AS_CODES);
}

static Value run_search(Retry *retry) {
    const Tag *tag = time_tag_within(retry->args[0]);
    if (!tag && !(tag = time_tag_within(retry->args[1]))) return UNBOUND;
    Tagged *parts[2] = {0};
    bool ok = values_unify(retry->ctx, tag, 2, retry->args, parts) &&
              replace_encoded(retry, 0, parts[0], AS_KEYS) &&
              replace_encoded(retry, 1, parts[1], AS_KEYS);
    tagged_release(parts[0]);
    tagged_release(parts[1]);
    return ok ? retry_run(retry) : FAILED;
}

/* A duration is its count, as in NumPy. */
static Value run_on_counts(Retry *retry) {
    Value x = retry->args[0];
    if (!is_time(x) || is_datetime_tag(x.tagged->tag)) return UNBOUND;
    DType dtype =
        is_single_time(x) && tagged_code(x.tagged, 0) == NAT ? DTYPE_FLOAT64 : DTYPE_INT64;
    Value counts = family_of(x.tagged->tag)->to_numbers(retry->ctx, x.tagged, dtype);
    return retry_replace(retry, 0, value_force(retry->ctx, counts)) ? retry_run(retry) : FAILED;
}

static Value run_where(Retry *retry) {
    bool has_times = is_time(retry->args[1]) || is_time(retry->args[2]);
    bool has_both = !is_none(retry->args[1]) && !is_none(retry->args[2]);
    return has_times && has_both ? tagged_operate(retry->ctx, OP_COND, retry->args) : UNBOUND;
}

const Overload time_overloads[] = {
    {"sort argsort partition argpartition", run_sorting},
    {"max min amax amin argmax argmin", run_extreme},
    {"_running_max _running_min", run_running_extreme},
    {"_search", run_search},
    {"int float any all count_nonzero", run_on_counts},
    {"where", run_where},
    {"arange sum mean cumsum clip divmod zeros ones empty view tolist", run_in_library},
    {"promote_types result_type", run_promotion},
    {0},
};
