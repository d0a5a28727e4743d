/* Where a writer's bytes go: a file that appears only once it is whole, or the host's stream. */
#ifndef TSR_OPS_FORMATS_IO_OUTPUT_H
#define TSR_OPS_FORMATS_IO_OUTPUT_H

#include "ops/formats/io/utf8.h"

#include <limits.h>
#include <sys/types.h>

typedef struct {
    /* For a stream. Records its own error. NULL for a file. */
    bool (*send)(Context *ctx, void *host, Bytes bytes);
    void *host;
    bool is_terminal; /* Then text from the data must not reach it as control codes. */

    int descriptor;
    mode_t mode;              /* With which the draft is made. */
    bool is_draft;            /* Of `target`. Else a pipe or device, written as it is. */
    char target[PATH_MAX];    /* With links followed. */
    char temporary[PATH_MAX]; /* The draft's name, or empty while it has none. */
} Output;

/* Starts a draft beside the file that `path` leads to. On success, call output_finish. */
bool output_create(Context *ctx, Output *output, const char *path);

/* If `is_whole`, the draft reaches the disk and replaces the file. Otherwise, or if that fails, the
 * draft vanishes, the old file stays as it was, and the result is false. */
bool output_finish(Context *ctx, Output *output, bool is_whole);

/* Adds to the end of a file, which it makes if need be. After a failure it is as long as it was. */
bool output_append(Context *ctx, const char *path, Bytes bytes);

/* The open descriptor that a path such as /dev/stdout or /dev/fd/3 stands for, or -1. */
int descriptor_of_path(const char *path);

/* Unbuffered. Checks for Ctrl-C. */
bool output_write(Context *ctx, Output *output, Bytes bytes);

/* Writes the text, after checking it for failure, and empties it. */
bool output_drain(Context *ctx, Output *output, Text *text);

#endif
