/* Dates and durations as dtypes. What other built-ins do with them is in interp/dates/, and the
 * rest is in stdlib/dates/. */
#include "interp/dates/dates.h"
#include "interp/text/text.h"
#include "ops/dates/fields.h"

#include <time.h>

/* The argument of a function that takes dates, or text to read them from. */
static Tagged *dates_argument(const Call *call) {
    return value_to_times(call->ctx, call->args[0], datetime_tag(UNIT_GENERIC), false);
}

static Value run_datetime(const Call *call) {
    Context *ctx = call->ctx;
    Value x = call->args[0], format = call->args[1];
    if (is_none(format) || time_tag_within(x)) return value_of_tagged(ctx, dates_argument(call));
    bool has_floats = (is_number(x) || has_axes(x)) && dtype_is_float(value_element_dtype(x));
    SCOPED_VALUE source =
        has_floats ? call_named(call->interp, "_digits_of", 1, &x) : value_retain(x);
    SCOPED_TAGGED text = failed(source) ? NULL : value_cast_to_text(ctx, source);
    return text ? value_of_tagged(ctx, dates_of_text(ctx, text, format.string->bytes, UNIT_GENERIC))
                : FAILED;
}

static bool is_word(Value value, const char *word) {
    return value.kind == VALUE_STRING && strcmp(value.string->bytes, word) == 0;
}

static bool read_unit(Context *ctx, Value name, DateUnit *unit) {
    *unit = is_none(name) || is_word(name, "generic") ? UNIT_GENERIC
                                                      : unit_named(string_bytes(name.string));
    return *unit != UNIT_COUNT ||
           fail(ctx, "the unit must be Y, M, W, D, h, m, s, ms, us or ns, not \"%s\"",
                name.string->bytes);
}

/* As in NumPy, the time is UTC, but the day is the local one. */
static Value present(Context *ctx, bool is_day, DateUnit unit) {
    time_t now = time(NULL);
    struct tm local;
    if (is_day && localtime_r(&now, &local)) now += local.tm_gmtoff;
    SCOPED_TAGGED second =
        dates_new(ctx, datetime_tag(UNIT_SECOND), tensor_of_scalar(ctx, scalar_int(now)));
    SCOPED_TAGGED read =
        second ? dates_rescaled(ctx, second, is_day ? UNIT_DAY : UNIT_SECOND) : NULL;
    return read ? value_of_tagged(ctx, dates_rescaled(ctx, read, unit)) : FAILED;
}

static Value run_single(const Call *call) {
    Context *ctx = call->ctx;
    Value value = call->args[0];
    bool is_date = call->variant == 'M';
    DateUnit unit;
    if (!read_unit(ctx, call->args[1], &unit)) return FAILED;
    if (is_date && (is_word(value, "now") || is_word(value, "today")))
        return present(ctx, is_word(value, "today"), unit);
    if (value.kind == VALUE_FLOAT && __builtin_isfinite(value.real) &&
        value.real != __builtin_floor(value.real)) {
        fail(ctx, "%s counts whole units, not %s", is_date ? "a date" : "a duration",
             describe(value).text);
        hint(ctx, "use a finer unit, as in timedelta64(90, \"m\")");
        return FAILED;
    }
    return value_of_tagged(
        ctx, value_to_times(ctx, value, (is_date ? datetime_tag : timedelta_tag)(unit), true));
}

static Value run_field(const Call *call) {
    Context *ctx = call->ctx;
    SCOPED_TAGGED x = dates_argument(call);
    SCOPED_TENSOR field = x ? dates_field(ctx, x, (DateField)call->variant) : NULL;
    return field ? numbers_with_gaps(ctx, formula_of(ctx, field),
                                     codes_are_nat(ctx, formula_of(ctx, field)))
                 : FAILED;
}

static Value run_strftime(const Call *call) {
    SCOPED_TAGGED x = dates_argument(call);
    return x ? value_of_tagged(call->ctx,
                               dates_formatted(call->ctx, x, call->args[1].string->bytes))
             : FAILED;
}

static Value run_floored(const Call *call) {
    const Value *args = call->args;
    return value_of_tagged(
        call->ctx, dates_floored(call->ctx, args[0].tagged, args[1].integer, args[2].integer));
}

static Value run_isnat(const Call *call) {
    const Tag *tag = time_tag_within(call->args[0]);
    SCOPED_VALUE x =
        value_of_tagged(call->ctx, value_to_times(call->ctx, call->args[0],
                                                  tag ? tag : datetime_tag(UNIT_GENERIC), false));
    return failed(x) ? FAILED : times_operate(call->ctx, OP_ISNAN, &x);
}

static Value run_is_time(const Call *call) {
    return value_bool(time_tag_within(call->args[0]) != NULL);
}

const Builtin dates_builtins[] = {
    {"datetime(x, format: str=None)", run_datetime,
     "Dates from text, in ISO 8601 or as spreadsheets write them, such as 25/03/2024 1:30 PM. An "
     "offset converts to UTC, and empty text is NaT. If the day and the month could be either way "
     "round, give a format, as for Python's strptime.",
     "datetime((\"03/04/2024\", \"25/04/2024\"))[0]", .gives = "datetime64(\"2024-04-03\")"},
    {"datetime64(value=None, unit: str=None)", run_single,
     "A date, from text, \"now\", \"today\", or a count of units since 1970. The units are Y, M, "
     "W, "
     "D, h, m, s, ms, us and ns. As a dtype it is \"datetime64[D]\" and so on.",
     "datetime64(\"2024-02-28\") + 2", "datetime64(\"2024-03-01\")", .variant = 'M'},
    {"timedelta64(value=0, unit: str=None)", run_single,
     "A duration, from a count of one of datetime64's units, or from text such as \"1h30m\".",
     "timedelta64(\"1h30m\") / timedelta64(1, \"h\")", "1.5", .variant = 'm'},
    {"isnat(x)", run_isnat, "Whether each date or duration is NaT, which stands for a gap.",
     "isnat(datetime((\"2024-02-28\", \"\")))", .gives = "[False, True]"},
    {"year(x)", run_field,
     "The year of each date, or of each string that datetime reads. With a NaT among them, this "
     "and the other parts of a date are floats, with NaN for the gap.",
     "year(\"2024-02-28\")", "2024", .variant = FIELD_YEAR},
    {"month(x)", run_field, "The month of each date, from 1 to 12.", "month(\"2024-02-28\")", "2",
     .variant = FIELD_MONTH},
    {"day(x)", run_field, "The day of the month of each date, from 1.", "day(\"2024-02-28\")", "28",
     .variant = FIELD_DAY},
    {"hour(x)", run_field, "The hour of each date, from 0 to 23.", "hour(\"2024-02-28 1:30 PM\")",
     "13", .variant = FIELD_HOUR},
    {"minute(x)", run_field, "The minute of each date.", "minute(\"2024-02-28T13:30\")", "30",
     .variant = FIELD_MINUTE},
    {"second(x)", run_field, "The whole second of each date.", "second(\"2024-02-28T13:30:05.9\")",
     "5", .variant = FIELD_SECOND},
    {"weekday(x)", run_field, "The day of the week of each date, from 0 for Monday.",
     "weekday(\"2024-02-28\")", "2", .variant = FIELD_WEEKDAY},
    {"dayofyear(x)", run_field, "The day of the year of each date, from 1.",
     "dayofyear(\"2024-02-28\")", "59", .variant = FIELD_DAY_OF_YEAR},
    {"strftime(x, format: str)", run_strftime,
     "Each date as text, by a format as in Python. NaT gives \"\".",
     "strftime(\"2024-02-28\", \"%a %d %b %Y\")", .gives = "\"Wed 28 Feb 2024\""},
    {"_floored_dates(dates, origin: int, step: int)", run_floored,
     .help = "Dates rounded down to a multiple of a positive step from the origin, in their unit."},
    {"_is_time(x)", run_is_time, .help = "Whether x is or holds dates or durations."},
    {0},
};
