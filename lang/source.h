/* Source text, and places in it. */
#ifndef TSR_LANG_SOURCE_H
#define TSR_LANG_SOURCE_H

#include <stddef.h>
#include <stdint.h>

/* The bytes from `start` up to `end` of a source text. */
typedef struct Span {
    uint32_t start, end;
} Span;

typedef struct Source {
    const char *name;
    const char *text; /* ends in a NUL, which `length` does not count */
    uint32_t length;
    uint32_t first_line;         /* the number of the text's first line */
    const uint32_t *line_starts; /* the offset of each line */
    uint32_t line_count;
} Source;

typedef struct Position {
    uint32_t line;
    uint32_t column; /* in characters, from 1 */
    Span line_span;  /* the whole line, without its line end */
} Position;

/* Where the byte at `offset` lies; `offset` may be the length. Finds the line by bisection. */
Position source_position(const Source *source, uint32_t offset);

static inline uint32_t span_length(Span span) {
    return span.end - span.start;
}

static inline Span span_join(Span first, Span last) {
    return (Span){first.start, last.end};
}

/* The two arguments that print a span's text with "%.*s". */
#define SPAN_TEXT(source, span) (int)span_length(span), (source)->text + (span).start

#endif
