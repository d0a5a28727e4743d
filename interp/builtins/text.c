/* Text as a dtype. Its string methods are in interp/text/overloads.c, and the rest in stdlib/text/.
 */
#include "interp/text/text.h"

static Value run_text(const Call *call) {
    return value_of_tagged(call->ctx, value_cast_to_text(call->ctx, call->args[0]));
}

static Value run_only_text(const Call *call) {
    return value_of_tagged(call->ctx, value_to_text(call->ctx, call->args[0]));
}

static Value run_is_tagged(const Call *call) {
    return value_bool(is_tagged(call->args[0]));
}

static Value run_codes(const Call *call) {
    Value x = call->args[0];
    return value_retain(is_tagged(x) ? codes_value(x.tagged) : x);
}

typedef struct {
    Interp *interp;
    Value function;
} Callback;

static Value call_on_string(void *state, Value string) {
    const Callback *callback = state;
    return call_value(callback->interp, callback->function, 1, &string);
}

static Value run_each_string(const Call *call) {
    SCOPED_TAGGED x = value_to_text(call->ctx, call->args[0]);
    Callback callback = {call->interp, call->args[1]};
    return x ? text_each(call->ctx, x, call_on_string, &callback) : FAILED;
}

const Builtin text_builtins[] = {
    {"text(xs)", run_text,
     "A tensor of strings, from a list of them. Numbers and dates are spelled out, and None and "
     "NaN "
     "become \"\", which is missing text. String methods work on each element, and a vector also "
     "does all that a list does.",
     "text((\"Oslo\", \"Lima\")).upper()", .gives = "(\"OSLO\", \"LIMA\")"},
    {"_only_text(xs)", run_only_text, .help = "The same, but numbers and dates are an error."},
    {"_is_tagged(x)", run_is_tagged, .help = "Whether x holds text or dates."},
    {"_tag_codes(x)", run_codes,
     .help = "The integers under text or dates, and all else as it is."},
    {"_each_string(x, f: function)", run_each_string,
     .help = "f of each element of text, called once for each distinct string."},
    {0},
};
