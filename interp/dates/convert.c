/* From other values to dates and durations. */
#include "interp/dates/dates.h"
#include "interp/text/text.h"
#include "ops/arrange/join.h"
#include "ops/base/memory.h"

#include <math.h>

static const Tag *tag_within(Value value, int depth) {
    const Tag *tag = is_time(value) ? value.tagged->tag : NULL;
    for (int64_t i = 0;
         value.kind == VALUE_LIST && depth < MAX_AXES && !tag && i < value.list->count; i++) {
        tag = tag_within(value.list->items[i], depth + 1);
    }
    return tag;
}

const Tag *time_tag_within(Value value) {
    return tag_within(value, 0);
}

bool times_unify(Context *ctx, int64_t count, Tagged **parts) {
    DateUnit unit = UNIT_GENERIC;
    for (int pass = 0; pass < 2; pass++) { /* Each part must also go with those after it. */
        for (int64_t i = 0; i < count; i++) {
            if (!unit_in_common(ctx, parts[i]->tag, datetime_tag(unit), &unit)) return false;
        }
    }
    for (int64_t i = 0; i < count; i++) {
        Tagged *part = dates_rescaled(ctx, parts[i], unit);
        if (!part) return false;
        tagged_release(parts[i]);
        parts[i] = part;
    }
    return true;
}

static void *fail_conversion(Context *ctx, Value value, const Tag *tag) {
    bool wants_dates = is_datetime_tag(tag);
    fail(ctx, "expected %s, not %s", wants_dates ? "dates" : "durations", describe(value).text);
    if (is_time(value)) {
        hint(ctx, "a date less a date is a duration, and a date plus a duration is a date");
    } else if (is_number(value) || has_axes(value)) {
        hint(ctx, wants_dates ? "x.astype(\"datetime64[s]\") takes seconds since 1970, and "
                                "datetime(x, format=\"%%Y%%m%%d\") reads digits"
                              : "x * timedelta64(1, \"s\") makes durations of seconds");
    }
    return NULL;
}

static bool is_gap(Value value) {
    return is_none(value) || (value.kind == VALUE_FLOAT && isnan(value.real));
}

/* Without a cast, only whole numbers count, and only as durations in the other side's unit. */
static Tagged *of_numbers(Context *ctx, Value value, const Tag *tag, bool cast) {
    SCOPED_TENSOR numbers = value_to_array(ctx, value);
    if (!numbers) return NULL;
    bool is_meant = cast ? !dtype_is_complex(numbers->dtype) : !dtype_is_inexact(numbers->dtype);
    if (numbers->size > 0 && (!is_meant || tag == datetime_tag(UNIT_GENERIC)))
        return fail_conversion(ctx, value, tag);
    if (!dtype_is_float(numbers->dtype))
        return dates_new(ctx, tag, tensor_cast(ctx, numbers, DTYPE_INT64));
    Formula *x = formula_cast(ctx, formula_of(ctx, numbers), DTYPE_FLOAT64);
    Formula *fits = formula_binary(ctx, OP_LESS, formula_unary(ctx, OP_ABSOLUTE, formula_retain(x)),
                                   formula_of_scalar(ctx, scalar_float(0x1p63)));
    Formula *codes =
        formula_cond(ctx, fits, formula_cast(ctx, x, DTYPE_INT64), codes_constant(ctx, NAT));
    return dates_new(ctx, tag, formula_store(ctx, codes));
}

static Tagged *of_text(Context *ctx, Value value, const Tag *tag) {
    SCOPED_TAGGED text = value_to_text(ctx, value);
    if (!text) return NULL;
    return is_datetime_tag(tag) ? dates_of_text(ctx, text, NULL, tag->unit)
                                : durations_of_text(ctx, text, tag->unit);
}

static Tagged *convert(Context *ctx, Value value, const Tag *tag, bool cast, int depth);

static Tensor *stacked_codes(Context *ctx, int64_t count, Tagged *const *parts) {
    __attribute__((cleanup(tensor_list_free))) TensorList rows = {0};
    if (!tensor_list_start(ctx, &rows, count)) return NULL;
    for (int64_t i = 0; i < count; i++) {
        if (tensor_is_batch(parts[i]->codes)) return fail_null(ctx, "batches cannot be stacked");
        if (!(rows.items[i] = tensor_insert_axis(ctx, parts[i]->codes, 0))) return NULL;
    }
    return tensor_concatenate(ctx, count, rows.items, 0, DTYPE_INT64);
}

static Tagged *of_items(Context *ctx, const List *list, const Tag *tag, bool cast, int depth) {
    if (!keep_going(ctx) || !check_axis_count(ctx, depth + 1)) return NULL;
    SCOPED_MEMORY Tagged **parts = memory_zeroed(ctx, list->count, sizeof(Tagged *));
    bool ok = parts;
    for (int64_t i = 0; ok && i < list->count; i++) {
        ok = (parts[i] = convert(ctx, list->items[i], tag, cast, depth + 1)) != NULL;
    }
    ok = ok && times_unify(ctx, list->count, parts);
    Tagged *result =
        ok ? dates_new(ctx, parts[0]->tag, stacked_codes(ctx, list->count, parts)) : NULL;
    for (int64_t i = 0; parts && i < list->count; i++) tagged_release(parts[i]);
    return result;
}

/* Whether the first thing in nested lists that is no gap is text. */
static bool starts_with_text(Value value) {
    for (int depth = 0; value.kind == VALUE_LIST && value.list->count > 0 && depth < MAX_AXES;
         depth++) {
        const Value *item = value.list->items, *last = item + value.list->count - 1;
        while (item < last && is_none(*item)) item++;
        value = *item;
    }
    return value.kind == VALUE_STRING || is_text(value);
}

static Tagged *convert(Context *ctx, Value value, const Tag *tag, bool cast, int depth) {
    if (is_time(value)) {
        return value.tagged->tag->kind == tag->kind ? dates_rescaled(ctx, value.tagged, tag->unit)
                                                    : fail_conversion(ctx, value, tag);
    }
    if (is_gap(value)) return dates_new(ctx, tag, tensor_of_scalar(ctx, scalar_int(NAT)));
    if (starts_with_text(value) && !time_tag_within(value)) return of_text(ctx, value, tag);
    if (value.kind == VALUE_LIST && value.list->count > 0)
        return of_items(ctx, value.list, tag, cast, depth);
    bool is_numeric = is_number(value) || has_axes(value) || value.kind == VALUE_LIST ||
                      value.kind == VALUE_RANGE;
    return is_numeric ? of_numbers(ctx, value, tag, cast) : fail_conversion(ctx, value, tag);
}

Tagged *value_to_times(Context *ctx, Value value, const Tag *tag, bool cast) {
    return convert(ctx, value, cast ? tag : tag_with_unit(tag, UNIT_GENERIC), cast, 0);
}
