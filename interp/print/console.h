/* What the interpreter knows of its host's input and output. */
#ifndef TSR_INTERP_PRINT_CONSOLE_H
#define TSR_INTERP_PRINT_CONSOLE_H

#include "interp/values/value.h"

typedef enum { STREAM_OUT, STREAM_ERROR } Stream;

/* Where output goes. The host may change any field between runs. */
typedef struct {
    void *host;
    /* False means that the reader has gone, which ends the program as exit(0) does. */
    bool (*write)(void *host, Stream stream, const char *bytes, size_t length);
    /* Shows the value of a statement in RUN_INTERACTIVE. May be NULL. */
    bool (*show)(void *host, Value value);
    void (*progress)(void *host, const char *task, int64_t done, int64_t total); /* May be NULL. */
    bool (*flush)(void *host);                                                   /* May be NULL. */
    /* For input(). False at the end of input or on Ctrl-C. May be NULL. */
    bool (*read_line)(void *host, const char *prompt, Text *line);
    bool terminal, colour, error_colour;
    int columns, rows;
} Console;

#endif
