/* Regular expressions, by PCRE2, which is loaded on first use. They match characters, not bytes. */
#ifndef TSR_OPS_TEXT_PATTERN_H
#define TSR_OPS_TEXT_PATTERN_H

#include "ops/base/bytes.h"

typedef struct Pattern Pattern;

enum { PATTERN_WHOLE = 1, PATTERN_ANY_CASE = 2, PATTERN_LITERAL = 4 };

Pattern *pattern_new(Context *ctx, Bytes source, int flags);
void pattern_free(Pattern *pattern); /* Takes NULL. */

static inline void pattern_free_at(Pattern **pattern) {
    pattern_free(*pattern);
}

#define SCOPED_PATTERN __attribute__((cleanup(pattern_free_at))) Pattern *

/* The number of the group with a name, or -1. With no name, that of the last group. */
int pattern_group_number(const Pattern *pattern, const char *name);

/* Finds the first match in valid UTF-8, and sets *part to one of its groups, where 0 is all of it.
 * Its start is NULL if there is no match. Fails where backtracking would take too long. */
bool pattern_find(Context *ctx, Pattern *pattern, Bytes subject, int group, Bytes *part);

#endif
