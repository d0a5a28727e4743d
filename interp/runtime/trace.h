/* Where an error happened, and how it is shown. */
#ifndef TSR_INTERP_RUNTIME_TRACE_H
#define TSR_INTERP_RUNTIME_TRACE_H

#include "interp/values/program.h"

enum { MAX_NOTES = 4, MAX_TRACED_CALLS = 8 };

/* An operand of what failed, with its shape. */
typedef struct {
    Span span;
    ShapeText shape; /* Empty for a value with no axes. */
} Note;

typedef struct {
    Program *program; /* Owned. */
    Span span;        /* Of a call: its callee. */
    char function[64];
    int64_t repeats;
} TracedCall;

/* Starts as {0}. */
typedef struct {
    uint32_t serial;  /* Of the error that this describes. */
    Program *program; /* Owned. NULL while the error has no place. */
    Span span, caret;
    Note notes[MAX_NOTES];
    int note_count;
    char details[1024];                 /* Whole lines, shown under the source. */
    TracedCall calls[MAX_TRACED_CALLS]; /* Innermost first. The last is always the outermost. */
    int call_count;
    int64_t calls_left_out;
} Trace;

static inline bool trace_has_place(const Trace *trace, const Error *error) {
    return trace->program && trace->serial == error->serial;
}

/* Starts a trace for the error, at `span`. `caret` is a part of it to point at, or empty. */
void trace_place(Trace *trace, const Error *error, Program *program, Span span, Span caret);

/* Underlines an operand, in source order, and gives its shape if it has one. */
void trace_note(Trace *trace, Span span, Value operand);

/* Gives the placed error its details: as many of these lines as fit. */
void trace_detail(Trace *trace, const char *lines);

/* Records that the error came out of `function`, which was called at `span`. */
void trace_call(Trace *trace, Program *program, Span span, const char *function);

void trace_clear(Trace *trace);

/* The whole report. `severity` is "error" or "warning". */
void trace_write(Text *out, const Trace *trace, const Error *error, const char *severity,
                 bool colour);

#endif
