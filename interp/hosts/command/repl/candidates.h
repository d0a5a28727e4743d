/* The words that could finish what the user has typed. No code is run to find them. */
#ifndef TSR_INTERP_HOSTS_COMMAND_REPL_CANDIDATES_H
#define TSR_INTERP_HOSTS_COMMAND_REPL_CANDIDATES_H

#include "interp/runtime/interp.h"

/* The quote of the string in which the text ends, or 0. */
char open_quote(const char *text);

/* How many braces are open at the end of the text; 0 within a string. */
int open_blocks(const char *text);

/* The list of strings that could replace the text from `word_start` on, or None for a path. */
Value completion_candidates(Interp *interp, const char *text, int64_t word_start);

#endif
