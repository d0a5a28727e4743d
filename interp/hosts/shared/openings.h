/* What is still open at the end of an unfinished entry. It goes by the look of the text, which need
 * not parse. */
#ifndef TSR_INTERP_HOSTS_SHARED_OPENINGS_H
#define TSR_INTERP_HOSTS_SHARED_OPENINGS_H

#include <stdbool.h>
#include <stdint.h>

enum { TRACKED_DEPTH = 64, INDENT_WIDTH = 4 };

typedef struct {
    char quote; /* Of the string in which the text ends, or 0. */
    int64_t depth;
    int64_t brackets[TRACKED_DEPTH]; /* Where each opened. */
    bool has_indented_block;         /* A line has ended in a header's colon. */
    const char *statement;           /* The line on which the last statement starts. */
    char last_mark;                  /* The last byte of code. */
} Openings;

Openings find_openings(const char *text);

/* How many blanks the line after `text` should start with. */
int next_indentation(const char *text, const Openings *open);

#endif
