#include "interp/absent.h"

#include <string.h>

const AbsentNames absent_names[] = {
    {"r_", "concatenate([a, b]) or hstack([a, b]) joins end to end"},
    {"c_", "column_stack([a, b]) puts columns side by side"},
    {0},
};

static int has_word(const char *words, const char *word) {
    size_t length = strlen(word);
    for (const char *at = words; *at; at += strspn(at, " ")) {
        size_t found = strcspn(at, " ");
        if (found == length && memcmp(at, word, length) == 0) return 1;
        at += found;
    }
    return 0;
}

const char *absent_name_hint(const char *name) {
    const AbsentNames *row = absent_names;
    while (row->names && !has_word(row->names, name)) row++;
    return row->hint;
}
