/* NumPy's functions that turn arrays and floats into text. */
#include "interp/print/format_spec.h"
#include "interp/python/text/array.h"
#include "interp/python/text/float_style.h"
#include "interp/python/text/python_text.h"
#include "interp/values/builtin.h"
#include "interp/values/tagged.h"

#include <string.h>

/* A dict of the arguments under the names of print options. `names` ends in NULL, and an empty one
 * skips an argument. */
static Value named_options(const Call *call, const char *const *names) {
    SCOPED_VALUE dict = dict_new(call->ctx);
    for (int i = 0; !failed(dict) && names[i]; i++)
        if (*names[i] && !dict_set_name(call->ctx, dict, names[i], value_retain(call->args[i])))
            return FAILED;
    return value_retain(dict);
}

static Value run_set_options(const Call *call) {
    static const char *const names[] = {
        "precision", "threshold", "edgeitems", "linewidth", "suppress",      "nanstr", "infstr",
        "formatter", "sign",      "floatmode", "legacy",    "override_repr", NULL};
    SCOPED_VALUE changes = named_options(call, names);
    return !failed(changes) && print_options_set(call->interp, changes.dict) ? NONE : FAILED;
}

static Value run_get_options(const Call *call) {
    SCOPED_VALUE none = dict_new(call->ctx);
    SCOPED_PRINT_OPTIONS options = {0};
    bool ok = !failed(none) && print_options_get(call->interp, none.dict, &options);
    return ok ? value_retain(options.dict) : FAILED;
}

static bool get_options(const Call *call, const char *const *names, PrintOptions *options) {
    SCOPED_VALUE changes = named_options(call, names);
    return !failed(changes) && print_options_get(call->interp, changes.dict, options);
}

static const Tagged *tagged_in(Value array) {
    return is_tagged(array) && !array.tagged->codes->offsets ? array.tagged : NULL;
}

static Tensor *elements_of(Context *ctx, Value array) {
    return tagged_in(array) ? tensor_retain(array.tagged->codes) : value_to_tensor(ctx, array);
}

static Value run_array2string(const Call *call) {
    static const char *const names[] = {"",          "linewidth", "precision", "suppress",  "",
                                        "",          "formatter", "threshold", "edgeitems", "sign",
                                        "floatmode", "",          "legacy",    NULL};
    const Value *args = call->args;
    Surroundings surroundings = {args[4].string->bytes, args[5].string->characters,
                                 args[11].string->characters};
    SCOPED_PRINT_OPTIONS options = {0};
    SCOPED_TEXT text = {0};
    SCOPED_TENSOR x = elements_of(call->ctx, args[0]);
    bool ok = x && get_options(call, names, &options) &&
              array_write(call->interp, &text, x, tagged_in(args[0]), &options, surroundings);
    return ok ? value_of_text(call->ctx, &text) : FAILED;
}

static Value run_array_text(const Call *call) {
    static const char *const names[] = {"", "linewidth", "precision", "suppress", NULL};
    SCOPED_TENSOR x = elements_of(call->ctx, call->args[0]);
    const Tagged *tagged = tagged_in(call->args[0]);
    SCOPED_PRINT_OPTIONS options = {0};
    SCOPED_TEXT text = {0};
    if (!x || !get_options(call, names, &options)) return FAILED;
    bool ok;
    if (call->variant == AS_REPR) {
        ok = array_write_repr(call->interp, &text, x, tagged, &options);
    } else if (x->ndim > 0) {
        ok = array_write_str(call->interp, &text, x, tagged, &options);
    } else {
        ok = python_write(call->interp, &text, call->args[0], false);
    }
    return ok ? value_of_text(call->ctx, &text) : FAILED;
}

static bool read_size(Context *ctx, Value given, const char *name, int *size) {
    if (is_none(given)) return true;
    if (given.integer < 0 || given.integer > MAX_FORMAT_SIZE)
        return fail(ctx, "%s must be from 0 to %d", name, MAX_FORMAT_SIZE);
    *size = (int)given.integer;
    return true;
}

static bool check_style(Context *ctx, const FloatStyle *style, const String *trim) {
    if (trim->length != 1 || !strchr("k.0-", trim->bytes[0]))
        return fail(ctx, "trim must be \"k\", \".\", \"0\" or \"-\"");
    if (style->exact && style->precision < 0)
        return fail(ctx, "with unique=False, give a precision");
    if (style->significant && style->precision == 0)
        return fail(ctx, "with fractional=False, the precision must be above 0");
    return style->precision < 0 || style->min_digits <= style->precision ||
           fail(ctx, "min_digits cannot be above the precision");
}

enum { POSITIONAL, SCIENTIFIC };

/* The two differ in their parameters from the fourth on. */
static Value run_format_float(const Call *call) {
    Context *ctx = call->ctx;
    bool scientific = call->variant == SCIENTIFIC;
    const Value *args = call->args, *rest = args + 4 - scientific;
    FloatStyle style = {.scientific = scientific,
                        .exact = !args[2].integer,
                        .significant = !scientific && !args[3].integer,
                        .plus = rest[1].integer,
                        .trim = (Trim)rest[0].string->bytes[0],
                        .precision = NO_PRECISION,
                        .min_digits = NO_PRECISION,
                        .pad_right = -1,
                        .exponent_digits = 2};
    if (!read_size(ctx, args[1], "precision", &style.precision) ||
        !read_size(ctx, rest[2], "pad_left", &style.pad_left) ||
        !(scientific ? read_size(ctx, rest[3], "exp_digits", &style.exponent_digits)
                     : read_size(ctx, rest[3], "pad_right", &style.pad_right)) ||
        !read_size(ctx, rest[4], "min_digits", &style.min_digits) ||
        !check_style(ctx, &style, rest[0].string))
        return FAILED;
    Scalar x = value_scalar(args[0]);
    if (dtype_is_complex(x.dtype)) return fail_value(ctx, "x must be a real number");
    SCOPED_TEXT text = {0};
    DType dtype = dtype_is_float(x.dtype) ? x.dtype : DTYPE_FLOAT64;
    add_styled_float(&text, scalar_to_double(x), dtype, &style);
    return value_of_text(ctx, &text);
}

#define ARRAY_PARAMETERS "a, max_line_width=None, precision=None, suppress_small=None"

const Builtin numpy_text_builtins[] = {
    {"py.numpy.set_printoptions(precision=None, threshold=None, edgeitems=None, linewidth=None, "
     "suppress=None, nanstr=None, infstr=None, formatter=None, sign=None, floatmode=None, *, "
     "legacy=None, override_repr=None)",
     run_set_options, "Sets how Python code prints arrays.", .has_effect = true},
    {"py.numpy.get_printoptions()", run_get_options, "The print options in force, as a dict."},
    {"py.numpy.array2string(" ARRAY_PARAMETERS ", separator: str=\" \", prefix: str=\"\", *, "
     "formatter=None, threshold=None, edgeitems=None, sign=None, floatmode=None, suffix: str=\"\", "
     "legacy=None)",
     run_array2string, "An array's elements in brackets, under these print options."},
    {"py.numpy.array_repr(" ARRAY_PARAMETERS ")", run_array_text,
     "repr of an array, under these print options.", .variant = AS_REPR},
    {"py.numpy.array_str(" ARRAY_PARAMETERS ")", run_array_text,
     "str of an array, under these print options.", .variant = AS_STR},
    {"py.numpy.format_float_positional(x: number, precision: int=None, unique: bool=True, "
     "fractional: bool=True, trim: str=\"k\", sign: bool=False, pad_left: int=None, "
     "pad_right: int=None, min_digits: int=None)",
     run_format_float, "A float as text with no exponent.", .variant = POSITIONAL},
    {"py.numpy.format_float_scientific(x: number, precision: int=None, unique: bool=True, "
     "trim: str=\"k\", sign: bool=False, pad_left: int=None, exp_digits: int=None, "
     "min_digits: int=None)",
     run_format_float, "A float as text with an exponent.", .variant = SCIENTIFIC},
    {0},
};
