#include "ops/formats/npy/python_literal.h"

#include <ctype.h>

enum { MAX_LITERAL_DEPTH = 64 };

typedef struct {
    Context *ctx;
    Bytes rest;
    bool is_utf8;
} Reader;

static void *malformed(Reader *reader) {
    if (reader->rest.length == 0) return fail_null(reader->ctx, "its header ends too soon");
    return fail_null(reader->ctx, "its header is malformed at %s", in_quotes(reader->rest).text);
}

/* The next byte, or 0 at the end. */
static unsigned char peek(const Reader *reader) {
    return reader->rest.length > 0 ? (unsigned char)reader->rest.start[0] : 0;
}

static void advance(Reader *reader) {
    reader->rest = bytes_after(reader->rest, 1);
}

static void skip_space(Reader *reader) {
    while (isspace(peek(reader))) advance(reader);
}

static bool accept(Reader *reader, const char *token) {
    skip_space(reader);
    if (!bytes_begin(reader->rest, bytes_of(token))) return false;
    reader->rest = bytes_after(reader->rest, (int64_t)strlen(token));
    return true;
}

/* These three give a character, or -1 if it is malformed. */
static int64_t read_hexadecimal(Reader *reader, int digits) {
    int64_t value = 0;
    for (; digits > 0; digits--, advance(reader)) {
        int digit = tolower(peek(reader));
        if (!isxdigit(digit)) return -1;
        value = 16 * value + (isdigit(digit) ? digit - '0' : digit - 'a' + 10);
    }
    return value;
}

static int64_t read_escape(Reader *reader) {
    unsigned char letter = peek(reader);
    if (!letter) return -1;
    advance(reader);
    switch (letter) {
    case 'n': return '\n';
    case 'r': return '\r';
    case 't': return '\t';
    case 'x': return read_hexadecimal(reader, 2);
    case 'u': return read_hexadecimal(reader, 4);
    case 'U': return read_hexadecimal(reader, 8);
    default: return strchr("\\'\"", letter) ? letter : -1;
    }
}

static int64_t read_character(Reader *reader) {
    unsigned char first = peek(reader);
    if (!first) return -1;
    if (reader->is_utf8 && first >= 0x80) return take_character(&reader->rest);
    advance(reader);
    return first == '\\' ? read_escape(reader) : first;
}

static Item *read_string(Reader *reader, char quote) {
    SCOPED_ITEM string = item_new(reader->ctx, ITEM_TEXT);
    if (!string) return NULL;
    while (peek(reader) != quote) {
        int64_t character = read_character(reader);
        if (character < 0 || !text_add_character(&string->text, (uint32_t)character)) {
            return malformed(reader);
        }
    }
    advance(reader);
    return text_check(reader->ctx, &string->text) ? item_take(&string) : NULL;
}

static Item *read_integer(Reader *reader) {
    int64_t value = 0;
    for (; isdigit(peek(reader)); advance(reader)) {
        if (__builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, peek(reader) - '0', &value)) {
            return fail_null(reader->ctx, "a size in its header is too large");
        }
    }
    accept(reader, "L");
    return item_of_number(reader->ctx, scalar_int(value));
}

static Item *read_literal(Reader *reader, int depth);

static bool read_entry(Reader *reader, Item *record, int depth) {
    SCOPED_ITEM key = read_literal(reader, depth);
    if (!key) return false;
    if (key->kind != ITEM_TEXT || !accept(reader, ":")) return malformed(reader);
    return record_put(reader->ctx, record, bytes_of_text(&key->text), read_literal(reader, depth));
}

static Item *read_items(Reader *reader, ItemKind kind, const char *closer, int depth) {
    SCOPED_ITEM items = item_new(reader->ctx, kind);
    while (items && !accept(reader, closer)) {
        bool added = kind == ITEM_RECORD
                         ? read_entry(reader, items, depth)
                         : item_append(reader->ctx, items, read_literal(reader, depth));
        if (!added) return NULL;
        if (accept(reader, closer)) break;
        if (!accept(reader, ",")) return malformed(reader);
    }
    return item_take(&items);
}

static Item *read_literal(Reader *reader, int depth) {
    Context *ctx = reader->ctx;
    if (depth > MAX_LITERAL_DEPTH) {
        return fail_null(ctx, "its header nests more than %d deep", MAX_LITERAL_DEPTH);
    }
    if (accept(reader, "{")) return read_items(reader, ITEM_RECORD, "}", depth + 1);
    if (accept(reader, "[")) return read_items(reader, ITEM_LIST, "]", depth + 1);
    if (accept(reader, "(")) return read_items(reader, ITEM_LIST, ")", depth + 1);
    if (accept(reader, "'") || accept(reader, "u'")) return read_string(reader, '\'');
    if (accept(reader, "\"") || accept(reader, "u\"")) return read_string(reader, '"');
    if (accept(reader, "True")) return item_of_number(ctx, scalar_bool(true));
    if (accept(reader, "False")) return item_of_number(ctx, scalar_bool(false));
    if (accept(reader, "None")) return item_new(ctx, ITEM_NONE);
    return isdigit(peek(reader)) ? read_integer(reader) : malformed(reader);
}

Item *parse_python_literal(Context *ctx, Bytes text, bool is_utf8) {
    Reader reader = {ctx, text, is_utf8};
    SCOPED_ITEM literal = read_literal(&reader, 0);
    if (!literal) return NULL;
    skip_space(&reader);
    return reader.rest.length == 0 ? item_take(&literal) : malformed(&reader);
}
