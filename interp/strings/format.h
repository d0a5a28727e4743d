/* Python's two kinds of template string. */
#ifndef TSR_INTERP_STRINGS_FORMAT_H
#define TSR_INTERP_STRINGS_FORMAT_H

#include "interp/print/format_spec.h"
#include "interp/values/dict.h"

typedef enum { AS_STR, AS_REPR, AS_FIELD /* Of a template, with no spec. */ } Wording;

/* How a template turns values into text: tsr's way, or Python's. Both functions append. */
typedef struct Writer {
    Context *ctx;
    Interp *interp;
    bool (*write)(const struct Writer *self, Text *out, Value value, Wording wording);
    bool (*format)(const struct Writer *self, Text *out, Value value, const FormatSpec *spec);
} Writer;

Writer tsr_writer(Context *ctx);

Value writer_string(const Writer *writer, Value value, Wording wording);

/* Appends format(value, spec), and checks `out`. */
bool writer_format(const Writer *writer, Text *out, Value value, const char *spec);

/* format % arguments, where these are a list, a dict for %(name)s, or one value. */
Value string_percent(const Writer *writer, Value format, Value arguments);

/* format.format(*positional, **named) */
Value string_format(const Writer *writer, Value format, int64_t count, const Value *positional,
                    Dict *named);

#endif
