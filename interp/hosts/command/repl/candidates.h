/* The words that could finish what the user has typed. No code is run to find them. */
#ifndef TSR_INTERP_HOSTS_COMMAND_REPL_CANDIDATES_H
#define TSR_INTERP_HOSTS_COMMAND_REPL_CANDIDATES_H

#include "interp/runtime/interp.h"

/* The list of strings that could replace the text from `word_start` on, or None for a path. */
Value completion_candidates(Interp *interp, const char *text, int64_t word_start);

#endif
