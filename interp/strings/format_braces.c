/* Fields are {[name or position][!r or !s][:spec]}, and a spec may hold fields itself. */
#include "interp/strings/format.h"
#include "interp/strings/piece.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Context *ctx;
    const Writer *writer;
    int64_t count;
    const Value *positional;
    Dict *named;
    int64_t next; /* The position that {} stands for. */
    bool is_numbered;
    int depth;
} Fields;

static bool fill(Fields *fields, Text *out, Piece template);

static Value positional_value(Fields *fields, Piece name) {
    fields->is_numbered |= piece_length(name) > 0;
    int64_t position = piece_length(name) ? strtoll(name.start, NULL, 10) : fields->next++;
    if (fields->is_numbered && fields->next > 0)
        return fail_value(fields->ctx, "a format cannot mix {} with numbered fields such as {0}");
    if (position < fields->count) return value_retain(fields->positional[position]);
    return fail_value(fields->ctx, "the format needs more than the %" PRId64 " value%s given",
                      fields->count, fields->count == 1 ? "" : "s");
}

static Value field_value(Fields *fields, Piece name) {
    if ((int64_t)strspn(name.start, "0123456789") == piece_length(name))
        return positional_value(fields, name);
    if ((int64_t)strcspn(name.start, ".[}") < piece_length(name)) {
        fail(fields->ctx, "a field of format is a name or a position, with no . or [ ]");
        hint(fields->ctx, "an f-string takes any expression: f\"{x.shape}\"");
        return FAILED;
    }
    SCOPED_VALUE key = value_of_piece(fields->ctx, name);
    return failed(key) ? FAILED : dict_get(fields->ctx, fields->named, key);
}

/* Consumes the value, and takes any !r or !s from the field. */
static Value converted(const Writer *writer, Value value, Piece *field) {
    if (failed(value) || *field->start != '!') return value;
    SCOPED_VALUE original = value;
    char letter = field->start[1];
    if ((letter != 'r' && letter != 's') || !strchr(":}", field->start[2]))
        return fail_value(writer->ctx, "a conversion in a format is !r or !s");
    field->start += 2;
    return writer_string(writer, original, letter == 'r' ? AS_REPR : AS_STR);
}

/* `field` is what stands between the braces. */
static bool fill_field(Fields *fields, Text *out, Piece field) {
    if (fields->depth == 2) return fail(fields->ctx, "the fields of a format nest only two deep");
    Piece name = {field.start, field.start};
    while (name.end < field.end && *name.end != '!' && *name.end != ':') name.end++;
    field.start = name.end;
    SCOPED_VALUE value = converted(fields->writer, field_value(fields, name), &field);
    SCOPED_TEXT spec = {0};
    field.start += piece_length(field) > 0;
    fields->depth++;
    bool ok = !failed(value) && fill(fields, &spec, field);
    fields->depth--;
    return ok && writer_format(fields->writer, out, value, text_string(&spec));
}

static const char *closing_brace(Piece rest) {
    int64_t depth = 0;
    for (const char *at = rest.start; at < rest.end; at++)
        if ((depth += (*at == '{') - (*at == '}')) <= 0) return depth == 0 ? at : NULL;
    return NULL;
}

static bool fill(Fields *fields, Text *out, Piece template) {
    for (const char *at = template.start; at < template.end; at++) {
        bool is_brace = *at == '{' || *at == '}';
        if (!is_brace || (at + 1 < template.end && at[1] == *at)) {
            text_add_bytes(out, at, 1);
            at += is_brace;
            continue;
        }
        const char *end = closing_brace((Piece){at, template.end});
        if (!end) {
            fail(fields->ctx, "the format has a %c without its partner", *at);
            return hint(fields->ctx, "write %c%c for the brace itself", *at, *at);
        }
        if (!fill_field(fields, out, (Piece){at + 1, end})) return false;
        at = end;
    }
    return text_check(fields->ctx, out);
}

Value string_format(const Writer *writer, Value format, int64_t count, const Value *positional,
                    Dict *named) {
    Fields fields = {writer->ctx, writer, .count = count, .positional = positional, .named = named};
    SCOPED_TEXT out = {0};
    return fill(&fields, &out, piece_of(format.string)) ? value_of_text(writer->ctx, &out) : FAILED;
}
