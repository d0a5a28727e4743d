/* Each conversion, %[(name)][flags][width][.precision]type, becomes a format spec. */
#include "interp/strings/format.h"
#include "interp/strings/piece.h"
#include "interp/values/convert.h"
#include "interp/values/traced.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Context *ctx;
    const Writer *writer;
    const char *at;
    Value arguments;
    const Value *items;
    int64_t count, used;
} Template;

static bool is_at(const Template *template, const char *options) {
    return *template->at && strchr(options, *template->at);
}

static Value next_argument(Template *template) {
    if (template->used < template->count) return value_retain(template->items[template->used++]);
    fail(template->ctx, "the format needs more than the %" PRId64 " value%s given", template->count,
         template->count == 1 ? "" : "s");
    hint(template->ctx, "several values go in parentheses: \"%%d of %%d\" %% (i, n)");
    return FAILED;
}

static Value named_argument(Template *template) {
    const char *end = strchr(template->at, ')');
    if (!end || template->arguments.kind != VALUE_DICT)
        return fail_value(template->ctx, "%%(name)s needs its closing parenthesis, and a dict");
    SCOPED_VALUE key = value_of_piece(template->ctx, (Piece){template->at + 1, end});
    template->at = end + 1;
    return failed(key) ? FAILED : dict_get(template->ctx, template->arguments.dict, key);
}

/* Digits, or * for the next value. */
static bool read_size(Template *template, int64_t *size) {
    *size = 0;
    if (is_at(template, "*")) {
        template->at++;
        SCOPED_VALUE given = next_argument(template);
        if (failed(given) || !value_to_int(template->ctx, given, size)) return false;
    } else if (is_at(template, "0123456789")) {
        char *end;
        *size = strtoll(template->at, &end, 10);
        template->at = end;
    }
    *size = max_int(*size, -MAX_FORMAT_SIZE - 1);
    return true;
}

typedef struct {
    bool left, zeros, alternate;
    char sign, type;
    int64_t width, precision;
} Conversion;

static bool read_conversion(Template *template, Conversion *conversion) {
    *conversion = (Conversion){.precision = -1};
    for (; is_at(template, "-+ #0"); template->at++) {
        conversion->left |= is_at(template, "-");
        conversion->zeros |= is_at(template, "0");
        conversion->alternate |= is_at(template, "#");
        if (is_at(template, "+ ") && conversion->sign != '+') conversion->sign = *template->at;
    }
    if (!read_size(template, &conversion->width)) return false;
    conversion->left |= conversion->width < 0;
    if (is_at(template, ".")) {
        template->at++;
        if (!read_size(template, &conversion->precision)) return false;
    }
    template->at += is_at(template, "hlL");
    if (!is_at(template, "diuoxXeEfFgGcrs")) {
        fail(template->ctx, "a %% in the format is not followed by a code such as d, f or s");
        return hint(template->ctx, "write %%%% for a percent sign");
    }
    conversion->type = is_at(template, "iu") ? 'd' : *template->at;
    template->at++;
    return true;
}

static bool make_spec(Context *ctx, const Conversion *conversion, bool is_text, FormatSpec *spec) {
    if (imaxabs(conversion->width) > MAX_FORMAT_SIZE || conversion->precision > MAX_FORMAT_SIZE)
        return fail(ctx, "a format's width and precision are at most %d", MAX_FORMAT_SIZE);
    *spec = (FormatSpec){" ", conversion->left ? '<' : '>', .is_percent = true,
                         .width = (int)imaxabs(conversion->width),
                         .precision = (int)conversion->precision};
    if (is_text) return true;
    spec->sign = conversion->sign;
    spec->alternate = conversion->alternate;
    spec->type = conversion->type;
    if (conversion->zeros && !conversion->left) {
        spec->fill[0] = '0';
        spec->align = '=';
    }
    return true;
}

/* What the conversion really formats: text for %s and %r, and a whole number for %d. */
static Value prepared(const Writer *writer, Value value, Conversion *conversion) {
    if (failed(value = stored_primal(writer->ctx, value))) return FAILED;
    if (conversion->type == 's' || conversion->type == 'r')
        return writer_string(writer, value, conversion->type == 's' ? AS_STR : AS_REPR);
    if (conversion->type != 'd' || !is_number(value) || !dtype_is_float(value_scalar(value).dtype))
        return value_retain(value);
    double whole = trunc(value_scalar(value).real);
    if (fabs(whole) < 0x1p63) return value_int((int64_t)whole);
    *conversion = (Conversion){
        conversion->left, conversion->zeros, false, conversion->sign, 'f', conversion->width, 0};
    return value_float(whole);
}

static bool convert(Template *template, Text *out) {
    SCOPED_VALUE value = is_at(template, "(") ? named_argument(template) : (Value){0};
    Conversion conversion;
    if (failed(value) || !read_conversion(template, &conversion)) return false;
    if (value.kind == VALUE_UNBOUND && failed(value = next_argument(template))) return false;
    SCOPED_VALUE shown = prepared(template->writer, value, &conversion);
    bool is_text = shown.kind == VALUE_STRING && strchr("crs", conversion.type);
    FormatSpec spec;
    return !failed(shown) && make_spec(template->ctx, &conversion, is_text, &spec) &&
           template->writer->format(template->writer, out, shown, &spec);
}

Value string_percent(const Writer *writer, Value format, Value arguments) {
    Context *ctx = writer->ctx;
    bool is_list = arguments.kind == VALUE_LIST;
    Template template = {ctx,
                         writer,
                         format.string->bytes,
                         arguments,
                         .items = is_list ? arguments.list->items : &arguments,
                         .count = is_list ? arguments.list->count : 1};
    const char *end = piece_of(format.string).end;
    SCOPED_TEXT out = {0};
    for (const char *percent; (percent = memchr(template.at, '%', end - template.at));) {
        bool is_doubled = percent[1] == '%';
        text_add_piece(&out, (Piece){template.at, percent + is_doubled});
        template.at = percent + 1 + is_doubled;
        if (!is_doubled && !convert(&template, &out)) return FAILED;
    }
    text_add_piece(&out, (Piece){template.at, end});
    if (template.used == template.count || arguments.kind == VALUE_DICT)
        return value_of_text(ctx, &out);
    fail(ctx, "the format uses %" PRId64 " of the %" PRId64 " values given", template.used,
         template.count);
    if (is_list) hint(ctx, "to format a list as one value, write \"%%s\" %% (xs,)");
    return FAILED;
}
