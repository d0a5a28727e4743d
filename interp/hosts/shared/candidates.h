/* The words that could finish what the user has typed. No code is run to find them. */
#ifndef TSR_INTERP_HOSTS_SHARED_CANDIDATES_H
#define TSR_INTERP_HOSTS_SHARED_CANDIDATES_H

#include "interp/runtime/interp.h"

/* The list of strings that could replace the text from `word_start` on, or None for a path. */
Value completion_candidates(Interp *interp, const char *text, int64_t word_start);

/* For a host with no completer of its own. `text` ends at the cursor. Gives the words in order,
 * each once, with paths among them, and sets the byte at which they replace the text. */
Value completions(Interp *interp, const char *text, int64_t *word_start);

#endif
