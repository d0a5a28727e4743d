/* Built-ins that only move, count or order elements, and so can run on codes. */
#include "interp/tagged/overload.h"
#include "interp/values/ordering.h"
#include "ops/base/memory.h"
#include "ops/text/build.h"

static bool replace_by_codes(Retry *retry, int position, const Tagged *x) {
    return retry_replace(retry, position, value_retain(codes_value(x)));
}

static Value moved(Retry *retry, const Tagged *model) {
    Value codes = retry_run(retry);
    return failed(codes) ? FAILED : value_tagged_like(retry->ctx, model, codes);
}

static Value run_on_codes(Retry *retry) {
    if (!is_tagged(retry->args[0])) return UNBOUND;
    return replace_by_codes(retry, 0, retry->args[0].tagged) ? retry_run(retry) : FAILED;
}

static Value run_moving(Retry *retry) {
    int dtype = retry_find(retry, "dtype");
    if (!is_tagged(retry->args[0]) || (dtype != NO_PARAMETER && !is_none(retry->args[dtype])))
        return UNBOUND;
    SCOPED_TAGGED x = tagged_retain(retry->args[0].tagged);
    return replace_by_codes(retry, 0, x) ? moved(retry, x) : FAILED;
}

/* ---- With a value for the places that have none ---- */

static int fill_position(const Retry *retry) {
    static const char *const names[] = {"default", "initial", "value", "fill_value"};
    int position = NO_PARAMETER;
    for (size_t i = 0; i < COUNT_OF(names) && position == NO_PARAMETER; i++)
        position = retry_find(retry, names[i]);
    return position;
}

/* Gives the model for the result. A fill of 0, the usual default, stands for a gap. */
static Tagged *encode_with_fill(Retry *retry) {
    int at = fill_position(retry);
    Value sides[] = {retry->args[0], retry->args[at]};
    SCOPED_TAGGED x = tagged_retain(sides[0].tagged);
    if (is_none(sides[1]) || (sides[1].kind == VALUE_INT && sides[1].integer == 0)) {
        if (!is_none(sides[1])) retry->args[at] = value_int(x->tag->missing);
        return replace_by_codes(retry, 0, x) ? tagged_retain(x) : NULL;
    }
    Tagged *parts[2] = {0};
    bool ok = values_unify(retry->ctx, x->tag, 2, sides, parts) &&
              replace_by_codes(retry, 0, parts[0]) && replace_by_codes(retry, at, parts[1]);
    tagged_release(parts[1]);
    if (!ok) tagged_release(parts[0]);
    return ok ? parts[0] : NULL;
}

static Value run_filling(Retry *retry) {
    if (!is_tagged(retry->args[0])) return UNBOUND;
    SCOPED_TAGGED model = encode_with_fill(retry);
    return model ? moved(retry, model) : FAILED;
}

/* A list's ends take any default. */
static Value run_end(Retry *retry) {
    return is_text_vector(retry->args[0]) && !is_none(retry->args[1]) ? UNBOUND
                                                                      : run_filling(retry);
}

static Value run_padding(Retry *retry) {
    if (!is_tagged(retry->args[0])) return UNBOUND;
    SCOPED_TAGGED model = encode_with_fill(retry);
    SCOPED_VALUE pair = model ? retry_run(retry) : FAILED;
    if (failed(pair)) return FAILED;
    const Value *items = pair.list->items;
    Value padded = value_tagged_like(retry->ctx, model, value_retain(items[0]));
    return list_of(retry->ctx, 2, (Value[]){padded, value_retain(items[1])});
}

/* ---- Joining ---- */

typedef struct {
    int64_t count;
    Tagged **items;
} Parts;

static void parts_free(Parts *parts) {
    for (int64_t i = 0; parts->items && i < parts->count; i++) tagged_release(parts->items[i]);
    memory_free(parts->items);
}

static const Tag *tag_of_items(const List *list) {
    const Tag *tag = leading_tag(list->count, list->items);
    for (int64_t i = 0; !tag && i < list->count; i++) {
        if (is_string_list(list->items[i])) tag = &text_tag;
    }
    return tag;
}

/* Lists with more than strings in them join as lists. */
static bool is_mixed_list(Value value) {
    for (int64_t i = 0; is_string_list(value) && i < value.list->count; i++) {
        if (value.list->items[i].kind != VALUE_STRING) return true;
    }
    return false;
}

static Value run_joining(Retry *retry) {
    if (retry->args[0].kind != VALUE_LIST) return run_moving(retry);
    const List *list = retry->args[0].list;
    const Tag *tag = tag_of_items(list);
    int dtype = retry_find(retry, "dtype");
    if (!tag || (dtype != NO_PARAMETER && !is_none(retry->args[dtype]))) return UNBOUND;
    for (int64_t i = 0; i < list->count; i++) {
        if (is_mixed_list(list->items[i])) return UNBOUND;
    }
    __attribute__((cleanup(parts_free)))
    Parts parts = {list->count, memory_zeroed(retry->ctx, list->count, sizeof(Tagged *))};
    if (!parts.items || !values_unify(retry->ctx, tag, parts.count, list->items, parts.items) ||
        !retry_replace(retry, 0, list_new(retry->ctx, parts.count))) {
        return FAILED;
    }
    for (int64_t i = 0; i < parts.count; i++)
        list_push(retry->ctx, retry->args[0], value_retain(codes_value(parts.items[i])));
    return moved(retry, parts.items[0]);
}

static Value run_append(Retry *retry) {
    if (!is_tagged(retry->args[0]) || (is_text_vector(retry->args[0]) && is_none(retry->args[2])))
        return UNBOUND;
    __attribute__((cleanup(parts_free)))
    Parts parts = {2, memory_zeroed(retry->ctx, 2, sizeof(Tagged *))};
    bool ok = parts.items &&
              values_unify(retry->ctx, retry->args[0].tagged->tag, 2, retry->args, parts.items) &&
              replace_by_codes(retry, 0, parts.items[0]) &&
              replace_by_codes(retry, 1, parts.items[1]);
    return ok ? moved(retry, parts.items[0]) : FAILED;
}

/* ---- Order ---- */

static Value run_on_keys(Retry *retry) {
    if (!is_tagged(retry->args[0])) return UNBOUND;
    Tagged *x = retry->args[0].tagged;
    Value keys = value_of_tensor(family_of(x->tag)->sort_keys(retry->ctx, x));
    return retry_replace(retry, 0, keys) ? retry_run(retry) : FAILED;
}

static bool are_several_keys(Value keys) {
    if (keys.kind != VALUE_LIST || keys.list->count == 0) return false;
    Value first = keys.list->items[0];
    return has_axes(first) || first.kind == VALUE_LIST || is_tagged(first);
}

static Value run_seq(Retry *retry) {
    int by = retry_find(retry, "by");
    Value keys = retry->args[by];
    bool has_keys = is_tagged(keys) || are_several_keys(keys);
    if (has_keys && !retry_replace(retry, by, call_named(retry->interp, "_ranks_by", 1, &keys)))
        return FAILED;
    if (is_string_list(retry->args[0])) {
        Tagged *x = family_of(&text_tag)->convert(retry->ctx, retry->args[0], &text_tag, false);
        if (!retry_replace(retry, 0, value_of_tagged(retry->ctx, x))) return FAILED;
    }
    Value result = run_joining(retry);
    return result.kind == VALUE_UNBOUND && has_keys ? retry_run(retry) : result;
}

/* ---- Conversions ---- */

static bool starts_with_string(Value value) {
    for (int axis = 0; axis < MAX_AXES && value.kind == VALUE_LIST && value.list->count; axis++)
        value = value.list->items[0];
    return value.kind == VALUE_STRING;
}

static Value run_cast(Retry *retry) {
    Context *ctx = retry->ctx;
    Value x = retry->args[0], dtype = retry->args[1];
    const Tag *tag = value_as_tag(dtype);
    if (!tag) {
        DType numeric;
        bool is_spelled = x.kind == VALUE_LIST && starts_with_string(x);
        if (!(is_tagged(x) || is_spelled) || is_none(dtype)) return UNBOUND;
        if (!value_to_dtype(ctx, dtype, &numeric)) return FAILED;
        const Tag *own = is_spelled ? &text_tag : x.tagged->tag;
        SCOPED_TAGGED source = family_of(own)->convert(ctx, x, own, true);
        Value numbers = source ? family_of(own)->to_numbers(ctx, source, numeric) : FAILED;
        return retry_replace(retry, 0, numbers) ? retry_run(retry) : FAILED;
    }
    SCOPED_TAGGED result = family_of(tag)->convert(ctx, x, tag, true);
    bool ok = result && replace_by_codes(retry, 0, result) &&
              retry_replace(retry, 1, value_dtype(result->tag->storage));
    return ok ? moved(retry, result) : FAILED;
}

/* Lists of text, of dates, or of strings. Among Python's, numbers are spelled out, as in NumPy. */
static Value run_array(Retry *retry) {
    Value x = retry->args[0];
    if (x.kind != VALUE_LIST || !is_none(retry->args[1])) return run_moving(retry);
    const Tag *tag = leading_tag(x.list->count, x.list->items);
    if (!tag && !starts_with_string(x)) return UNBOUND;
    Tagged *joined = tag ? family_of(tag)->convert(retry->ctx, x, tag, false)
                         : family_of(&text_tag)->convert(retry->ctx, x, &text_tag, x.list->shared);
    return retry_replace(retry, 0, value_of_tagged(retry->ctx, joined)) ? run_moving(retry)
                                                                        : FAILED;
}

static Value run_full(Retry *retry) {
    Value fill = retry->args[1];
    const Tag *tag = value_as_tag(retry->args[2]);
    bool is_cast = tag != NULL;
    if (!is_cast && !is_none(retry->args[2])) return UNBOUND;
    if (!is_cast) tag = fill.kind == VALUE_STRING ? &text_tag : leading_tag(1, &fill);
    if (!tag) return UNBOUND;
    SCOPED_TAGGED x = family_of(tag)->convert(retry->ctx, fill, tag, is_cast);
    return x && replace_by_codes(retry, 1, x) && retry_replace(retry, 2, NONE) ? moved(retry, x)
                                                                               : FAILED;
}

static Value run_blank(Retry *retry) {
    const Tag *tag = value_as_tag(retry->args[1]);
    if (!tag) return UNBOUND;
    Value args[] = {retry->args[0], tag == &text_tag ? NONE : value_int(0), value_tag(tag)};
    return call_named(retry->interp, "full", COUNT_OF(args), args);
}

static Value run_dtype(Retry *retry) {
    const Tag *tag = value_as_tag(retry->args[0]);
    return tag ? value_tag(tag) : UNBOUND;
}

static Value run_isdtype(Retry *retry) {
    const Tag *tag = value_as_tag(retry->args[0]);
    return tag ? value_bool(tag == value_as_tag(retry->args[1])) : UNBOUND;
}

const Overload shared_overloads[] = {
    {"shape ndim size lengths is_first is_last", run_on_codes},
    {"reshape ravel transpose moveaxis swapaxes squeeze expand_dims broadcast_to flip diagonal "
     "repeat strided_slice item packed window _windows _carry broadcast_as zeros_like "
     "empty_like",
     run_moving},
    {"past_value future_value full_like", run_filling},
    {"first last", run_end},
    {"_pad_batch", run_padding},
    {"concatenate stack", run_joining},
    {"append", run_append},
    {"argsort argpartition argmax argmin _sort_keys", run_on_keys},
    {"seq", run_seq},
    {"astype array asarray", run_cast},
    {"array asarray", run_array},
    {"full", run_full},
    {"zeros empty", run_blank},
    {"dtype", run_dtype},
    {"isdtype", run_isdtype},
    {0},
};
