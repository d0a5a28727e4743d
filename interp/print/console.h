/* What the interpreter knows of its host's input and output. */
#ifndef TSR_INTERP_PRINT_CONSOLE_H
#define TSR_INTERP_PRINT_CONSOLE_H

#include "interp/values/value.h"

typedef enum { STREAM_OUT, STREAM_ERROR } Stream;

typedef enum {
    INPUT_READ,
    INPUT_DROPPED, /* Ctrl-C. */
    INPUT_ENDED    /* Ctrl-D, the end of the input, or no memory for it. */
} InputStatus;

/* Where output goes. The host may change any field between runs. Every function but `write` may be
 * NULL. */
typedef struct {
    void *host;
    /* False means that the reader has gone, which ends the program as exit(0) does. */
    bool (*write)(void *host, Stream stream, const char *bytes, size_t length);
    /* Shows the value of a statement in RUN_INTERACTIVE, which is not None. */
    bool (*show)(void *host, Value value, bool as_python);
    /* Takes each plot as an SVG document. Without it, plots are drawn in characters. */
    bool (*show_picture)(void *host, const char *svg, size_t length);
    /* Takes the report of an error, in whole lines. Without it, that goes to STREAM_ERROR. */
    void (*report)(void *host, const char *text);
    void (*progress)(void *host, const char *task, int64_t done, int64_t total);
    bool (*flush)(void *host);
    /* For input(). False at the end of input or on Ctrl-C. */
    bool (*read_line)(void *host, const char *prompt, Text *line);
    /* Replaces `entry` by as many lines as make whole statements. */
    InputStatus (*read_entry)(void *host, const char *prompt, Text *entry);
    /* Called around each entry of a REPL; entries may nest. The second can fail the entry. */
    void (*begin_entry)(void *host);
    bool (*end_entry)(void *host);
    bool terminal, colour, error_colour;
    bool shows_last_only; /* Of the statements of Python in one entry, as a notebook does. */
    int columns, rows;
} Console;

#endif
