/* Lists of names in one string, as tables keep them. */
#ifndef TSR_INTERP_LIBRARY_WORDS_H
#define TSR_INTERP_LIBRARY_WORDS_H

#include <stdbool.h>

/* Whether `word` is among the words, which have spaces between. Those may be NULL. */
bool has_word(const char *words, const char *word);

#endif
