/* The options of load and save, read from values. One table serves the built-ins and the command
 * line. */
#ifndef TSR_INTERP_FILES_REQUEST_H
#define TSR_INTERP_FILES_REQUEST_H

#include "interp/values/value.h"
#include "ops/formats/format.h"

/* Starts as {0}. It owns what its options point to. */
typedef struct {
    FileOptions options;
    Item *kept;
} FileRequest;

typedef enum { FOR_LOADING = 1, FOR_SAVING = 2 } Direction;

typedef enum {
    OPTION_STRING,
    OPTION_CHARACTER,
    OPTION_FLAG,
    OPTION_CHOICE, /* A flag that may be left open. */
    OPTION_COUNT,
    OPTION_SIZE,   /* Bytes, or a string such as "5GB". */
    OPTION_DICT,   /* Or a string KEY=VALUE, which adds to it. */
    OPTION_WORDS,  /* One string or number, or several. */
    OPTION_COLUMNS /* The same, or True for all. */
} FileOptionKind;

typedef struct {
    const char *name;
    unsigned directions;
    FileOptionKind kind;
    size_t offset; /* In FileOptions. */
} FileOption;

/* Or NULL. */
const FileOption *file_option_named(Bytes name, Direction direction);

/* None leaves the option as it is. Words add to those that it has. */
bool request_set(Context *ctx, FileRequest *request, const FileOption *option, Value value);

/* Sets an option from each of `values`. `names` has spaces between. */
bool request_set_each(Context *ctx, FileRequest *request, Direction direction, const char *names,
                      const Value *values);

void request_free(FileRequest *request);

#define SCOPED_REQUEST __attribute__((cleanup(request_free))) FileRequest

/* Whether the string can be a path. */
bool check_path(Context *ctx, const String *path);

#endif
