/* One piece of source with all that was compiled from it. It lives while it runs, and while a
 * function or an error refers to it. */
#ifndef TSR_INTERP_VALUES_PROGRAM_H
#define TSR_INTERP_VALUES_PROGRAM_H

#include "interp/values/value.h"
#include "lang/parse.h"

typedef struct Program {
    int64_t refs;
    SyntaxTree *tree;
    bool is_library; /* Errors pass through it to the user's line. */
    struct Chunk *chunks;
    Value constants; /* A list. */
} Program;

/* A syntax error is no failure here: it gives a tree with no root. */
Program *program_parse(Context *ctx, const char *name, const char *text, size_t length,
                       SyntaxOptions options);

/* Zeroed memory that lasts as long as the program. */
void *program_alloc(Context *ctx, Program *program, size_t count, size_t size);

/* Keeps a value as long as the program. Consumes it, and gives it back borrowed. */
Value program_keep(Context *ctx, Program *program, Value value);

static inline Program *program_retain(Program *program) {
    program->refs++;
    return program;
}

void program_release(Program *program); /* Takes NULL. */

static inline const Source *program_source(const Program *program) {
    return &program->tree->source;
}

#endif
