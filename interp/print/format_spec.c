#include "interp/print/format_spec.h"

#include "lang/characters.h"

#include <string.h>

/* Takes the next character if it is one of `options`. Gives it, or 0. */
static char accept(const char **at, const char *options) {
    return **at && strchr(options, **at) ? *(*at)++ : '\0';
}

/* Gives -1 if there is no digit, and stops growing past the limit. */
static int accept_size(const char **at) {
    if (!character_is_digit(**at)) return -1;
    int size = 0;
    for (; character_is_digit(**at); ++*at)
        size = (int)min_int(size * 10 + (**at - '0'), MAX_FORMAT_SIZE + 1);
    return size;
}

static void accept_alignment(const char **at, FormatSpec *spec) {
    uint32_t code;
    uint32_t size = **at ? character_decode(*at, *at + strlen(*at), &code) : 0;
    const char *after_fill = *at + size;
    if (size && (spec->align = accept(&after_fill, "<>^="))) {
        memcpy(spec->fill, *at, size);
        *at = after_fill;
    } else {
        spec->align = accept(at, "<>^=");
    }
}

bool format_spec_parse(Context *ctx, const char *text, FormatSpec *spec) {
    *spec = (FormatSpec){0};
    const char *at = text;
    accept_alignment(&at, spec);
    spec->sign = accept(&at, "+- ");
    spec->no_negative_zero = accept(&at, "z");
    spec->alternate = accept(&at, "#");
    spec->zero_padded = accept(&at, "0");
    if (!spec->fill[0]) spec->fill[0] = spec->zero_padded ? '0' : ' ';
    spec->width = accept_size(&at);
    spec->grouping = accept(&at, ",_");
    bool has_point = accept(&at, ".");
    spec->precision = has_point ? accept_size(&at) : -1;
    spec->type = accept(&at, "bcdeEfFgGnosxX%");
    if (*at || (has_point && spec->precision < 0)) {
        fail(ctx, "\"%.60s\" is not a format spec", text);
        return hint(ctx, "specs look like .3f, 8.2e, >10, 05d, #x, .1%% and ,");
    }
    if (spec->width > MAX_FORMAT_SIZE || spec->precision > MAX_FORMAT_SIZE)
        return fail(ctx, "a format's width and precision are at most %d", MAX_FORMAT_SIZE);
    return true;
}

static void add_fill(Text *out, const FormatSpec *spec, int64_t count) {
    for (; count > 0; count--) text_add(out, spec->fill);
}

void format_pad(Text *out, const Text *text, int64_t prefix, const FormatSpec *spec, char align) {
    int64_t missing = spec->width;
    for (int64_t i = 0; i < text->length && missing > 0; i++)
        missing -= !character_continues(text->bytes[i]);
    int64_t before = align == '<' ? 0 : align == '^' ? missing / 2 : missing;
    if (align != '=') prefix = 0;
    text_add_bytes(out, text_string(text), prefix);
    add_fill(out, spec, before);
    text_add_bytes(out, text_string(text) + prefix, text->length - prefix);
    add_fill(out, spec, missing - before);
}

bool format_text(Context *ctx, Text *out, const Text *text, const FormatSpec *spec) {
    if (spec->sign || spec->grouping || spec->alternate || spec->no_negative_zero ||
        spec->align == '=')
        return fail(ctx, "a format for text takes only a fill, <, > or ^, a width and a precision");
    Text part = *text;
    if (spec->precision >= 0) {
        int64_t characters = 0;
        for (part.length = 0; part.length < text->length; part.length++)
            if (!character_continues(text->bytes[part.length]) && ++characters > spec->precision)
                break;
    }
    format_pad(out, &part, 0, spec, spec->align ? spec->align : '<');
    return true;
}
