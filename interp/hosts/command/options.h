/* The command line. */
#ifndef TSR_INTERP_HOSTS_COMMAND_OPTIONS_H
#define TSR_INTERP_HOSTS_COMMAND_OPTIONS_H

#include "interp/hosts/command/file_options.h"

typedef enum {
    ACTION_NONE, /* The REPL, or a script on standard input. */
    ACTION_SCRIPT,
    ACTION_CODE,
    ACTION_LIST,
    ACTION_DIFF,
    ACTION_TEST,
    ACTION_LEARN,
    ACTION_MARK,
    ACTION_KERNEL,
    ACTION_INSTALL_KERNEL,
    ACTION_HELP,
    ACTION_VERSION
} Action;

typedef struct {
    Action action;
    bool interactive, statistics, has_tolerance, sorts, raw, profiles;
    const char *code, *format, *threads; /* Each may be NULL. */
    double rtol, atol;
    FileFlags files;
    int count;
    char **operands; /* Files, or a script and its arguments. */
} Options;

extern const char USAGE[];

/* Reorders argv, which the options point into. Fails on a wrong command line. */
bool options_parse(Context *ctx, int argc, char **argv, Options *options);

void options_free(Options *options); /* Also after a failure. */

/* Applies --threads, TSR_THREADS and TSR_SIMD. */
bool options_configure(Context *ctx, const Options *options);

#endif
