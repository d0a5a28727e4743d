#include "interp/dates/dates.h"

/* As in a tensor of integers, what is written must fit exactly. */
static Tensor *codes_for(Context *ctx, Tagged *target, Tagged *source) {
    DateUnit unit;
    if (!unit_in_common(ctx, target->tag, source->tag, &unit)) return NULL;
    if (target->tag->unit == UNIT_GENERIC) target->tag = source->tag;
    SCOPED_TAGGED stored = dates_rescaled(ctx, source, target->tag->unit);
    if (!stored || (int)unit == target->tag->unit)
        return stored ? tensor_retain(stored->codes) : NULL;
    SCOPED_TAGGED back = dates_rescaled(ctx, stored, unit);
    SCOPED_TAGGED exact = back ? dates_rescaled(ctx, source, unit) : NULL;
    int64_t position;
    if (!exact || !formula_find(ctx,
                                formula_binary(ctx, OP_NOT_EQUAL, formula_of(ctx, back->codes),
                                               formula_of(ctx, exact->codes)),
                                &position)) {
        return NULL;
    }
    if (position < 0) return tensor_retain(stored->codes);
    char text[DATE_TEXT_SIZE];
    date_write(text, source->tag, tagged_code(source, position));
    fail(ctx, "%s cannot hold %s exactly", target->tag->name, text);
    hint(ctx, "x = x.astype(\"%s\") makes room for it, and value.astype(x.dtype) rounds it down",
         exact->tag->name);
    return NULL;
}

static Tensor *sort_keys(Context *ctx, Tagged *x) {
    return formula_store(ctx, keys_of_codes(ctx, formula_of(ctx, x->codes), false));
}

static void spell(Text *out, const Tagged *x, int64_t code) {
    char text[DATE_TEXT_SIZE];
    text_add_bytes(out, text, (size_t)date_write(text, x->tag, code));
}

static Value to_numbers(Context *ctx, Tagged *x, DType dtype) {
    Formula *numbers = formula_cast(ctx, formula_of(ctx, x->codes), dtype);
    if (!dtype_is_inexact(dtype)) return numbers_value(ctx, numbers);
    return numbers_with_gaps(ctx, numbers, codes_are_nat(ctx, formula_of(ctx, x->codes)));
}

const Family time_family = {
    .kinds = "Mm",
    .advice = "a duration over timedelta64(1, \"D\") is a number of days, and year(d) or month(d) "
              "is a part of a date",
    .tag_named = date_tag_named,
    .convert = value_to_times,
    .unify = times_unify,
    .codes_for = codes_for,
    .sort_keys = sort_keys,
    .spell = spell,
    .to_numbers = to_numbers,
    .operate = times_operate,
    .overloads = time_overloads,
};
