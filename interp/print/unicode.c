#include "interp/print/unicode.h"

#include "ops/base/unicode.h"

#include <string.h>

static bool is_plain_ascii(char byte) {
    return byte >= ' ' && byte < 0x7f && byte != '"' && byte != '\\';
}

/* How many of the first bytes take one column each and need no escape. */
static size_t plain_run(const char *at, const char *end) {
    const char *start = at;
    while (at < end && is_plain_ascii(*at)) at++;
    return at - start;
}

/* Gives the size in bytes of the character or colour code at `at`, and adds its width. */
static size_t measure(const char *at, const char *end, int64_t *width) {
    const char *colour_end = *at == '\033' ? memchr(at, 'm', min_int(end - at, 16)) : NULL;
    if (colour_end) return colour_end + 1 - at;
    uint32_t code;
    uint32_t size = character_decode(at, end, &code);
    *width += size > 1 ? character_width(code) : 1;
    return size ? size : 1;
}

int64_t display_width(const char *bytes, size_t length) {
    int64_t width = 0;
    for (size_t at = 0; at < length;) {
        size_t plain = plain_run(bytes + at, bytes + length);
        width += (int64_t)plain;
        at += plain ? plain : measure(bytes + at, bytes + length, &width);
    }
    return width;
}

size_t bytes_in_columns(const char *bytes, size_t length, int64_t columns) {
    int64_t width = 0;
    for (size_t at = 0, size; at < length; at += size) {
        size = measure(bytes + at, bytes + length, &width);
        if (width > columns) return at;
    }
    return length;
}

/* C0, DEL, C1, and the marks that break a line or change its direction. */
static bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || code == 0x61c || code == 0x200e ||
           code == 0x200f || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

static bool is_among(uint32_t code, const char *set) {
    return code > 0 && code < 0x80 && strchr(set, (int)code);
}

static void add_escape(Text *out, uint32_t code) {
    static const char named[] = "\n\t\r\\\"", letters[] = "ntr\\\"";
    if (is_among(code, named)) {
        text_printf(out, "\\%c", letters[strchr(named, (int)code) - named]);
    } else if (code < 0x100) {
        text_printf(out, "\\x%02x", code);
    } else {
        text_printf(out, "\\u%04x", code);
    }
}

static void add_escaped(Text *out, const char *at, const char *end, const char *kept,
                        const char *also_escaped) {
    const char *unwritten = at;
    while ((at += plain_run(at, end)) < end) {
        uint32_t code;
        uint32_t size = character_decode(at, end, &code);
        if (size && (is_control(code) ? is_among(code, kept) : !is_among(code, also_escaped))) {
            at += size;
            continue;
        }
        text_add_bytes(out, unwritten, at - unwritten);
        add_escape(out, size ? code : (unsigned char)*at);
        unwritten = at += size ? size : 1;
    }
    text_add_bytes(out, unwritten, end - unwritten);
}

void print_harmless(Text *out, const char *bytes, size_t length, const char *kept) {
    add_escaped(out, bytes, bytes + length, kept, "");
}

void print_quoted(Text *out, const char *bytes, size_t length) {
    bool is_single = memchr(bytes, '"', length) && !memchr(bytes, '\'', length);
    text_add(out, is_single ? "'" : "\"");
    add_escaped(out, bytes, bytes + length, "", is_single ? "\\" : "\\\"");
    text_add(out, is_single ? "'" : "\"");
}

Value value_checked_string(Context *ctx, const char *bytes, size_t length, const char *what) {
    uint32_t code;
    for (size_t at = 0, size; at < length; at += size)
        if (!(size = character_decode(bytes + at, bytes + length, &code)))
            return fail_value(ctx, "%s is not UTF-8 text", what);
    return value_string_bytes(ctx, bytes, length);
}
