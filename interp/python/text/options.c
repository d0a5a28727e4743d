#include "interp/python/text/options.h"

#include "interp/print/format_spec.h"
#include "interp/runtime/state.h"
#include "interp/values/convert.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static Value default_options(Context *ctx) {
    SCOPED_VALUE dict = dict_new(ctx);
    bool ok = !failed(dict) && dict_set_name(ctx, dict, "edgeitems", value_int(3)) &&
              dict_set_name(ctx, dict, "threshold", value_int(1000)) &&
              dict_set_name(ctx, dict, "floatmode", value_string(ctx, "maxprec")) &&
              dict_set_name(ctx, dict, "precision", value_int(8)) &&
              dict_set_name(ctx, dict, "suppress", value_bool(false)) &&
              dict_set_name(ctx, dict, "linewidth", value_int(75)) &&
              dict_set_name(ctx, dict, "nanstr", value_string(ctx, "nan")) &&
              dict_set_name(ctx, dict, "infstr", value_string(ctx, "inf")) &&
              dict_set_name(ctx, dict, "sign", value_string(ctx, "-")) &&
              dict_set_name(ctx, dict, "formatter", NONE) &&
              dict_set_name(ctx, dict, "legacy", value_bool(false)) &&
              dict_set_name(ctx, dict, "override_repr", NONE);
    return ok ? value_retain(dict) : FAILED;
}

static Value changed(Context *ctx, const Dict *options, Dict *changes) {
    SCOPED_VALUE dict = dict_new(ctx);
    if (failed(dict) || !dict_set_all(ctx, dict, options)) return FAILED;
    for (int64_t i = 0; i < changes->count; i++) {
        Value key = changes->entries[i].key, value = dict_value(ctx, changes, i);
        if (failed(value)) return FAILED;
        if (dict_find(options, key) < 0)
            return fail_value(ctx, "there is no print option %.40s", key.string->bytes);
        if (!is_none(value) && !dict_set(ctx, dict, key, value_retain(value))) return FAILED;
    }
    return value_retain(dict);
}

static Value option(const PrintOptions *options, const char *name) {
    return options->dict.dict->entries[dict_find_name(options->dict.dict, name)].value;
}

static bool refuse(Context *ctx, const PrintOptions *options, const char *name, const char *must) {
    return fail(ctx, "the print option %s must be %s, not %s", name, must,
                describe(option(options, name)).text);
}

/* Infinity is the usual way to turn a limit off. */
static bool read_count(Context *ctx, const PrintOptions *options, const char *name,
                       int64_t *count) {
    Value value = option(options, name);
    double real = is_number(value) ? scalar_to_double(value_scalar(value)) : NAN;
    if (!(real >= 0)) return refuse(ctx, options, name, "a number that is not negative");
    *count = (int64_t)fmin(real, 0x1p60);
    return true;
}

static bool read_text(Context *ctx, const PrintOptions *options, const char *name,
                      const String **text) {
    Value value = option(options, name);
    *text = value.string;
    return value.kind == VALUE_STRING || refuse(ctx, options, name, "a string");
}

static bool is_text(Value value, const char *text) {
    return value.kind == VALUE_STRING && strcmp(value.string->bytes, text) == 0;
}

static bool read_floatmode(Context *ctx, PrintOptions *options) {
    static const char *const names[] = {"fixed", "unique", "maxprec", "maxprec_equal"};
    for (options->floatmode = 0; options->floatmode < COUNT_OF(names); options->floatmode++)
        if (is_text(option(options, "floatmode"), names[options->floatmode])) return true;
    return refuse(ctx, options, "floatmode", "fixed, unique, maxprec or maxprec_equal");
}

static bool read_sign(Context *ctx, PrintOptions *options) {
    Value sign = option(options, "sign");
    if (!is_text(sign, "-") && !is_text(sign, "+") && !is_text(sign, " "))
        return refuse(ctx, options, "sign", "\"-\", \"+\" or \" \"");
    options->sign = sign.string->bytes[0];
    return true;
}

static bool read_formatter(Context *ctx, PrintOptions *options) {
    Value formatter = option(options, "formatter");
    if (formatter.kind == VALUE_DICT) options->formatter = formatter.dict;
    return options->formatter || is_none(formatter) ||
           refuse(ctx, options, "formatter", "a dict of functions");
}

static bool check_supported(Context *ctx, const PrintOptions *options) {
    Value legacy = option(options, "legacy");
    if (legacy.kind != VALUE_BOOL || legacy.integer)
        return fail(ctx, "tsr prints only as NumPy 2 does, so legacy must be False");
    if (!is_none(option(options, "override_repr")))
        return fail(ctx, "tsr lacks the print option override_repr");
    return options->precision <= MAX_FORMAT_SIZE ||
           fail(ctx, "the precision is at most %d", MAX_FORMAT_SIZE);
}

static bool read_options(Context *ctx, PrintOptions *options) {
    return read_count(ctx, options, "edgeitems", &options->edgeitems) &&
           read_count(ctx, options, "threshold", &options->threshold) &&
           read_count(ctx, options, "precision", &options->precision) &&
           read_count(ctx, options, "linewidth", &options->linewidth) &&
           read_text(ctx, options, "nanstr", &options->nanstr) &&
           read_text(ctx, options, "infstr", &options->infstr) &&
           value_truth(ctx, option(options, "suppress"), &options->suppress) &&
           read_floatmode(ctx, options) && read_sign(ctx, options) &&
           read_formatter(ctx, options) && check_supported(ctx, options);
}

bool print_options_get(Interp *interp, Dict *changes, PrintOptions *options) {
    Context *ctx = &interp->context;
    Value *kept = &interp->kept[KEPT_PRINT_OPTIONS];
    if (kept->kind != VALUE_DICT && failed(*kept = default_options(ctx))) return false;
    options->dict = changes ? changed(ctx, kept->dict, changes) : value_retain(*kept);
    return !failed(options->dict) && read_options(ctx, options);
}

bool print_options_set(Interp *interp, Dict *changes) {
    SCOPED_PRINT_OPTIONS options = {0};
    if (!print_options_get(interp, changes, &options)) return false;
    int64_t given = dict_find_name(changes, "formatter");
    bool keeps_formatter = given >= 0 && !is_none(changes->entries[given].value);
    if (!keeps_formatter && !dict_set_name(&interp->context, options.dict, "formatter", NONE))
        return false;
    value_release(interp->kept[KEPT_PRINT_OPTIONS]);
    interp->kept[KEPT_PRINT_OPTIONS] = value_retain(options.dict);
    return true;
}
