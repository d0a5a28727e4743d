/* `in` and `is`. */
#include "interp/operators/operator.h"
#include "interp/values/convert.h"
#include "interp/values/dict.h"
#include "interp/values/ordering.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"
#include "ops/reduce/reduce.h"

#include <string.h>

static Value list_contains(Context *ctx, const List *list, Value item) {
    if (list->keys_of && (item.kind == VALUE_STRING || item.kind == VALUE_INT))
        return value_bool(dict_find(list->keys_of, item) >= 0);
    bool found = false;
    for (int64_t i = 0; !found && i < list->count; i++) {
        if (!value_equal(ctx, list->items[i], item, &found)) return FAILED;
    }
    return value_bool(found);
}

static bool range_contains(const RangeObject *range, Value item) {
    if (!is_number(item) || !scalar_fits(value_scalar(item), DTYPE_INT64)) return false;
    __int128 distance =
        (__int128)scalar_cast(value_scalar(item), DTYPE_INT64).integer - range->bounds.start;
    __int128 position = distance / range->bounds.step;
    return distance % range->bounds.step == 0 && position >= 0 && position < range_length(range);
}

static Value array_contains(Context *ctx, Value array, Value item) {
    SCOPED_VALUE matches = apply_operator(ctx, OP_EQUAL, array, item);
    Scalar any;
    if (!formula_reduce_all(ctx, value_to_formula(ctx, matches), REDUCE_ANY, &any)) return FAILED;
    return value_bool(any.integer);
}

static Value string_contains(Context *ctx, const String *text, Value part) {
    if (part.kind != VALUE_STRING) {
        return fail_value(ctx, "only a string can be in a string, not %s", describe(part).text);
    }
    return value_bool(memmem(text->bytes, (size_t)text->length, part.string->bytes,
                             (size_t)part.string->length) != NULL);
}

static bool holds_strings(Value value) {
    return is_text_vector(value) || is_string_list(value);
}

Value value_contains(Context *ctx, Value container, Value item) {
    if (failed(container = stored_primal(ctx, container)) ||
        failed(item = stored_primal(ctx, item)))
        return FAILED;
    if (is_text(item) && holds_strings(container)) {
        warn_user(ctx, "`in` asks about the whole column, and gives one bool; "
                       "isin(column, values) asks about each element");
    }
    if (is_text(container) && item.kind != VALUE_STRING) return value_bool(false);
    if (has_axes(container) || is_tagged(container)) return array_contains(ctx, container, item);
    if (has_axes(item) && container.kind == VALUE_LIST && container.list->count &&
        is_number(container.list->items[0])) {
        fail(ctx, "`in` asks about one item, not about each element of %s", describe(item).text);
        hint(ctx, "isin(x, values) gives a mask");
        return FAILED;
    }
    switch (container.kind) {
    case VALUE_LIST: return list_contains(ctx, container.list, item);
    case VALUE_RANGE: return value_bool(range_contains(container.range, item));
    case VALUE_STRING: return string_contains(ctx, container.string, item);
    case VALUE_DICT:
        item = dict_key(ctx, item);
        return failed(item) ? FAILED : value_bool(dict_find(container.dict, item) >= 0);
    default: return fail_value(ctx, "`in` cannot look inside %s", describe(container).text);
    }
}

static bool has_identity(Value value) {
    return is_none(value) || value.kind == VALUE_BOOL || value.kind == VALUE_ELLIPSIS ||
           is_callable(value) || value.kind == VALUE_TAG;
}

Value value_is(Context *ctx, Value a, Value b) {
    a = verdict_of(a);
    if (!has_identity(a) && !has_identity(b)) {
        fail(ctx, "`is` is for None, True, False, dtypes and functions, not %s", describe(b).text);
        hint(ctx, "== compares values; it never shows whether two of them share memory");
        return FAILED;
    }
    bool same = a.kind == b.kind;
    return !same || value_equal(ctx, a, b, &same) ? value_bool(same) : FAILED;
}
