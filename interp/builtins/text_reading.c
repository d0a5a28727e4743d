/* Getting things out of text: by regular expressions, and as numbers. */
#include "interp/library/words.h"
#include "interp/strings/to_number.h"
#include "interp/text/text.h"
#include "ops/text/amount.h"
#include "ops/text/pattern.h"

#include <math.h>

typedef struct {
    Context *ctx;
    Pattern *pattern;
    int group;
} Search;

static Value has_match(void *state, Value string) {
    const Search *search = state;
    Bytes part;
    if (!pattern_find(search->ctx, search->pattern, string_bytes(string.string), 0, &part))
        return FAILED;
    return value_bool(part.start != NULL);
}

static Value captured(void *state, Value string) {
    const Search *search = state;
    Bytes part;
    if (!pattern_find(search->ctx, search->pattern, string_bytes(string.string), search->group,
                      &part))
        return FAILED;
    return value_string_bytes(search->ctx, part.start, part.length);
}

static Value on_each(const Call *call, StringFunction f, void *state) {
    if (call->args[0].kind == VALUE_STRING) return f(state, call->args[0]);
    SCOPED_TAGGED x = value_to_text(call->ctx, call->args[0]);
    return x ? text_each(call->ctx, x, f, state) : FAILED;
}

static Value run_test(const Call *call) {
    int flags = call->variant | (call->args[2].integer ? 0 : PATTERN_ANY_CASE) |
                (call->args[3].integer ? 0 : PATTERN_LITERAL);
    SCOPED_PATTERN pattern = pattern_new(call->ctx, string_bytes(call->args[1].string), flags);
    return pattern ? on_each(call, has_match, &(Search){call->ctx, pattern}) : FAILED;
}

static bool choose_group(Search *search, Value given) {
    int count = pattern_group_number(search->pattern, NULL);
    int64_t group = count > 0;
    if (given.kind == VALUE_STRING) {
        group = pattern_group_number(search->pattern, given.string->bytes);
    } else if (!is_none(given) && !value_to_int(search->ctx, given, &group)) {
        return false;
    }
    search->group = (int)group;
    return (group >= 0 && group <= count) ||
           fail(search->ctx, "%s names none of the pattern's %d groups", describe(given).text,
                count);
}

static Value run_capture(const Call *call) {
    SCOPED_PATTERN pattern = pattern_new(call->ctx, string_bytes(call->args[1].string),
                                         call->args[3].integer ? 0 : PATTERN_ANY_CASE);
    Search search = {call->ctx, pattern};
    return pattern && choose_group(&search, call->args[2]) ? on_each(call, captured, &search)
                                                           : FAILED;
}

typedef struct {
    Context *ctx;
    char decimal;
    Value otherwise;
} Amounts;

static bool marks_gap(const String *string) {
    size_t blanks = strspn(string->bytes, " \t");
    return (int64_t)blanks == string->length ||
           has_word("NA N/A n/a #N/A null NULL None - -- – —", string->bytes);
}

static Value amount_of(void *state, Value string) {
    const Amounts *amounts = state;
    Context *ctx = amounts->ctx;
    if (marks_gap(string.string)) return value_float(NAN);
    SCOPED_TEXT plain = {0};
    bool is_amount = amount_to_plain(&plain, string_bytes(string.string), amounts->decimal);
    if (!text_check(ctx, &plain)) return FAILED;
    SCOPED_VALUE number = is_amount ? value_of_text(ctx, &plain) : value_retain(string);
    double real;
    if (failed(number)) return FAILED;
    bool is_float = string_to_double(ctx, number, &real);
    if (is_float && (is_amount || !isfinite(real))) return value_float(real);
    if (!is_float && ctx->error.kind != ERROR_INVALID) return FAILED;
    if (!is_none(amounts->otherwise)) return amounts->otherwise;
    fail(ctx, "cannot read a number from %s", describe(string).text);
    hint(ctx, "default=nan passes over such text, decimal=\",\" reads 1.200,50, and "
              "capture(x, r\"[\\d.]+\") picks the digits out of words");
    return FAILED;
}

static Value run_numbers(const Call *call) {
    const char *decimal = call->args[1].string->bytes;
    if (!has_word(". ,", decimal) || !*decimal)
        return fail_value(call->ctx, "decimal must be \".\" or \",\"");
    if (is_number(call->args[0]) || has_axes(call->args[0])) return value_retain(call->args[0]);
    return on_each(call, amount_of, &(Amounts){call->ctx, *decimal, call->args[2]});
}

const Builtin text_reading_builtins[] = {
    {"contains(x, pattern: str, *, case: bool=True, regex: bool=True)", run_test,
     "For each string, whether a regular expression matches anywhere in it. case=False ignores "
     "letter case, and regex=False takes the pattern as it is written.",
     "contains((\"Oslo\", \"Lima\"), \"^o|x\", case=False)", .gives = "[True, False]"},
    {"matches(x, pattern: str, *, case: bool=True, regex: bool=True)", run_test,
     "For each string, whether a regular expression matches all of it.",
     "matches((\"A12\", \"A12b\"), r\"[A-Z]\\d+\")", "[True, False]", .variant = PATTERN_WHOLE},
    {"capture(x, pattern: str, group=None, *, case: bool=True)", run_capture,
     "From each string, what a group of a regular expression matches first, or else \"\". The "
     "group "
     "is a number or a name, by default the first, or the whole match if there is none.",
     "capture((\"run-12.csv\", \"notes\"), r\"-(\\d+)\")", .gives = "(\"12\", \"\")"},
    {"numbers(x, *, decimal: str=\".\", default: float=None)", run_numbers,
     "The floats that text shows as amounts: with a currency sign, thousands in groups, a percent "
     "sign, or parentheses for a minus. \"\", NA and a dash give NaN. Other text is an error, "
     "unless there is a default.",
     "numbers((\"$1,200.50\", \"12%\", \"(3)\"))", .gives = "[1200.5, 0.12, -3.0]"},
    {0},
};
