/* JSON text to columns, in one pass. A parser records no error, so that threads can run several. */
#ifndef TSR_OPS_FORMATS_JSON_PARSER_H
#define TSR_OPS_FORMATS_JSON_PARSER_H

#include "ops/formats/io/input.h"
#include "ops/formats/items/item.h"
#include "ops/formats/json/column.h"

typedef enum {
    FAULT_NONE,
    FAULT_SYNTAX,
    FAULT_MORE_FOLLOWS,
    FAULT_ENCODING,
    FAULT_LONG_INTEGER,
    FAULT_DEPTH,
    FAULT_MEMORY,
    FAULT_INTERRUPTED
} JsonFault;

typedef struct {
    Context *ctx;
    Bytes text;
    const Input *input;  /* That holds the text, or NULL. */
    const Item *as_text; /* Strings: the keys whose numbers are to stay text. Or NULL. */
    bool is_part;        /* It runs as a task, so it may only read the context. */

    const char *at, *end;
    JsonFault fault;                           /* Which lies at `at`. */
    const char *lone_surrogate, *repeated_key; /* The first of each, or NULL. */
    Text unescaped;
} JsonParser;

/* The elements of an array, or the values of JSON Lines. */
typedef struct {
    JsonColumn *column;
    int depth;       /* 0 for lines. */
    Bytes separator; /* What lay before the value at which parsing paused. */
    bool has_ended;
} JsonRun;

static inline bool json_refuse(JsonParser *parser, JsonFault fault, const char *at) {
    parser->fault = fault;
    parser->at = at;
    return false;
}

static inline const char *json_skip_blanks(const char *at, const char *end) {
    while (at < end && *at <= ' ' && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t'))
        at++;
    return at;
}

/* From an opening quote. The string lasts until the next is read (strings.c). */
bool json_parse_string(JsonParser *parser, Bytes *string);

/* From the start of a value, until the run ends or a later value starts at or after `pause`. */
bool json_parse_stretch(JsonParser *parser, JsonRun *run, const char *pause);

/* From the start of a value until the run ends, on all threads if it is long (runs.c). */
bool json_parse_run(JsonParser *parser, JsonRun *run);

/* Records the parser's fault as the error, and warns of what lies at a place (messages.c). */
bool json_fail(const JsonParser *parser);
void json_mention(const JsonParser *parser, const char *at, const char *what);

#endif
