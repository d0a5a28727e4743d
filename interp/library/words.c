#include "interp/library/words.h"

#include <string.h>

bool has_word(const char *words, const char *word) {
    size_t length = strlen(word);
    for (const char *at = words; at && length > 0 && (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length])) return true;
    return false;
}
