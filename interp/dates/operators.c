/* Elementwise work on dates and durations. Both sides get one unit, and the rest is a formula over
 * their codes. One that gives numbers or bools joins the expression around it. */
#include "interp/dates/dates.h"
#include "interp/strings/format.h"

static Value refuse(Context *ctx, OperationId id, const Value *operands) {
    bool is_unary = operations[id].arity == 1;
    fail(ctx, "%s has no meaning for %s%s%s", operation_name(id).text, describe(operands[0]).text,
         is_unary ? "" : " and ", is_unary ? "" : describe(operands[1]).text);
    bool has_text =
        !is_unary && (operands[0].kind == VALUE_STRING || operands[1].kind == VALUE_STRING ||
                      is_text(operands[0]) || is_text(operands[1]));
    hint(ctx, "%s",
         has_text ? "strftime(d, \"%Y-%m-%d\") makes text of dates, and timedelta64(6, \"h\") is a "
                    "duration"
                  : "a date less a date is a duration, and that over timedelta64(1, \"D\") is a "
                    "number of days");
    return FAILED;
}

static Formula *is_nat(Context *ctx, const Tagged *x) {
    return codes_are_nat(ctx, formula_of(ctx, x->codes));
}

/* A single date that is there needs no test for each element of the other side. */
static bool may_be_nat(const Tagged *x) {
    return x->codes->ndim > 0 || tagged_code(x, 0) == NAT;
}

static Formula *either_is_nat(Context *ctx, const Tagged *a, const Tagged *b) {
    if (!may_be_nat(a) || !may_be_nat(b)) return is_nat(ctx, may_be_nat(a) ? a : b);
    return formula_binary(ctx, OP_LOGICAL_OR, is_nat(ctx, a), is_nat(ctx, b));
}

static Formula *on_codes(Context *ctx, OperationId id, const Tagged *a, const Tagged *b) {
    return formula_binary(ctx, id, formula_of(ctx, a->codes), formula_of(ctx, b->codes));
}

static Value with_gaps(Context *ctx, const Tag *tag, Formula *codes, Formula *gaps) {
    if (codes)
        return times_value(ctx, tag, formula_cond(ctx, gaps, codes_constant(ctx, NAT), codes));
    formula_release(gaps);
    return FAILED;
}

static Formula *or_zero_in(Context *ctx, Formula *gaps, Formula *divisors) {
    return formula_binary(ctx, OP_LOGICAL_OR, gaps, formula_unary(ctx, OP_LOGICAL_NOT, divisors));
}

/* ---- One operand ---- */

static Value operate_on_one(Context *ctx, OperationId id, Value operand) {
    const Tagged *x = operand.tagged;
    if (id == OP_ISNAN) return numbers_value(ctx, is_nat(ctx, x));
    if (id == OP_ISFINITE)
        return numbers_value(ctx, formula_unary(ctx, OP_LOGICAL_NOT, is_nat(ctx, x)));
    if (id == OP_ISINF)
        return numbers_value(ctx, formula_unary(ctx, id, formula_of(ctx, x->codes)));
    bool is_signed = id == OP_NEGATIVE || id == OP_POSITIVE || id == OP_ABSOLUTE || id == OP_SIGN;
    if (!is_signed || is_datetime_tag(x->tag)) return refuse(ctx, id, &operand);
    return with_gaps(ctx, x->tag, formula_unary(ctx, id, formula_of(ctx, x->codes)),
                     is_nat(ctx, x));
}

/* ---- A duration and a number. As in NumPy, the result is rounded towards zero. ---- */

static Value scale_by_integers(Context *ctx, OperationId id, const Tagged *x, Formula *factor) {
    Formula *codes = formula_of(ctx, x->codes), *gaps = is_nat(ctx, x);
    factor = formula_cast(ctx, factor, DTYPE_INT64);
    if (id != OP_MULTIPLY) {
        Formula *rest = formula_binary(ctx, OP_FMOD, formula_retain(codes), formula_retain(factor));
        codes = formula_binary(ctx, OP_SUBTRACT, codes, rest);
        gaps = or_zero_in(ctx, gaps, formula_retain(factor));
    }
    return with_gaps(ctx, x->tag,
                     formula_binary(ctx, id == OP_MULTIPLY ? id : OP_FLOOR_DIVIDE, codes, factor),
                     gaps);
}

static Value scale(Context *ctx, OperationId id, Tagged *x, Value number) {
    Formula *factor = value_to_formula(ctx, number);
    if (!factor) return FAILED;
    if (!dtype_is_inexact(formula_dtype(factor))) return scale_by_integers(ctx, id, x, factor);
    Formula *exact =
        formula_binary(ctx, id == OP_MULTIPLY ? id : OP_DIVIDE, formula_of(ctx, x->codes), factor);
    SCOPED_VALUE counts = numbers_with_gaps(ctx, exact, is_nat(ctx, x));
    return failed(counts) ? FAILED
                          : value_of_tagged(ctx, value_to_times(ctx, counts, x->tag, true));
}

/* ---- Two operands with one unit ---- */

/* NaT is the lowest code, so only the side that is to be lower can pass by being NaT. */
static Value compare(Context *ctx, OperationId id, const Tagged *a, const Tagged *b) {
    bool either_will_do = id == OP_EQUAL || id == OP_NOT_EQUAL;
    const Tagged *lower =
        (either_will_do ? may_be_nat(a) : id == OP_GREATER || id == OP_GREATER_EQUAL) ? b : a;
    Formula *holds = on_codes(ctx, id, a, b);
    if (!holds || !may_be_nat(lower)) return numbers_value(ctx, holds);
    Formula *test = formula_binary(ctx, id == OP_NOT_EQUAL ? OP_EQUAL : OP_NOT_EQUAL,
                                   formula_of(ctx, lower->codes), codes_constant(ctx, NAT));
    return numbers_value(
        ctx, formula_binary(ctx, id == OP_NOT_EQUAL ? OP_LOGICAL_OR : OP_LOGICAL_AND, holds, test));
}

/* NaT wins in minimum and maximum, and loses in fmin and fmax. */
static Value extreme(Context *ctx, OperationId id, const Tagged *a, const Tagged *b) {
    OperationId pick = id == OP_MINIMUM || id == OP_FMIN ? OP_MINIMUM : OP_MAXIMUM;
    if (id == OP_MINIMUM || id == OP_FMAX)
        return times_value(ctx, a->tag, on_codes(ctx, pick, a, b));
    Formula *key = formula_binary(ctx, pick, keys_of_codes(ctx, formula_of(ctx, a->codes), false),
                                  keys_of_codes(ctx, formula_of(ctx, b->codes), false));
    return times_value(ctx, a->tag, codes_of_keys(ctx, key, false));
}

static Value divide(Context *ctx, OperationId id, const Tagged *a, const Tagged *b) {
    Formula *result = on_codes(ctx, id, a, b);
    if (!result) return FAILED;
    Formula *gaps = either_is_nat(ctx, a, b);
    if (id != OP_DIVIDE) gaps = or_zero_in(ctx, gaps, formula_of(ctx, b->codes));
    return id == OP_REMAINDER ? with_gaps(ctx, a->tag, result, gaps)
                              : numbers_with_gaps(ctx, result, gaps);
}

static bool compares(OperationId id) {
    return id >= OP_EQUAL && id <= OP_GREATER_EQUAL;
}

static bool picks(OperationId id) {
    return id == OP_MINIMUM || id == OP_MAXIMUM || id == OP_FMIN || id == OP_FMAX;
}

static Value combine(Context *ctx, OperationId id, const Tagged *a, const Tagged *b) {
    if (compares(id)) return compare(ctx, id, a, b);
    if (picks(id)) return extreme(ctx, id, a, b);
    if (id != OP_ADD && id != OP_SUBTRACT) return divide(ctx, id, a, b);
    const Tag *tag = (a->tag == b->tag ? timedelta_tag : datetime_tag)(a->tag->unit);
    return with_gaps(ctx, tag, on_codes(ctx, id, a, b), either_is_nat(ctx, a, b));
}

/* Whether the operation takes these kinds, of which each is a date or else a duration. */
static bool has_meaning(OperationId id, bool a_is_date, bool b_is_date) {
    if (compares(id) || picks(id)) return a_is_date == b_is_date;
    if (id == OP_ADD) return !a_is_date || !b_is_date;
    if (id == OP_SUBTRACT) return a_is_date || !b_is_date;
    return (id == OP_DIVIDE || id == OP_FLOOR_DIVIDE || id == OP_REMAINDER) && !a_is_date &&
           !b_is_date;
}

static bool is_numeric(Value value) {
    if (value.kind == VALUE_LIST && value.list->count > 0) return is_number(value.list->items[0]);
    return is_number(value) || has_axes(value) || value.kind == VALUE_RANGE;
}

/* A number counts the other side's units, and text is of the other side's kind. */
static const Tag *tag_meant(Value value, Value other) {
    const Tag *own = time_tag_within(value);
    return own ? own : is_numeric(value) ? timedelta_tag(UNIT_GENERIC) : other.tagged->tag;
}

Value times_operate(Context *ctx, OperationId id, const Value *operands) {
    if (operations[id].arity == 1) return operate_on_one(ctx, id, operands[0]);
    if (id == OP_REMAINDER && operands[0].kind == VALUE_STRING) {
        Writer writer = tsr_writer(ctx);
        return string_percent(&writer, operands[0], operands[1]);
    }
    const Tag *tags[] = {tag_meant(operands[0], operands[1]), tag_meant(operands[1], operands[0])};
    bool divides = id == OP_DIVIDE || id == OP_FLOOR_DIVIDE;
    for (int side = 0; side < 2; side++) {
        if (!is_time(operands[side]) || !is_numeric(operands[!side])) continue;
        if (is_timedelta_tag(tags[side]) && (id == OP_MULTIPLY || (divides && side == 0))) {
            return scale(ctx, id, operands[side].tagged, operands[!side]);
        }
        if (divides || id == OP_REMAINDER) return refuse(ctx, id, operands);
    }
    if (!has_meaning(id, is_datetime_tag(tags[0]), is_datetime_tag(tags[1])))
        return refuse(ctx, id, operands);
    SCOPED_TAGGED a = value_to_times(ctx, operands[0], tags[0], false);
    SCOPED_TAGGED b = a ? value_to_times(ctx, operands[1], tags[1], false) : NULL;
    DateUnit unit;
    if (!b || !unit_in_common(ctx, a->tag, b->tag, &unit)) return FAILED;
    SCOPED_TAGGED left = dates_rescaled(ctx, a, unit);
    SCOPED_TAGGED right = left ? dates_rescaled(ctx, b, unit) : NULL;
    return right ? combine(ctx, id, left, right) : FAILED;
}
