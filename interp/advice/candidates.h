/* Where to look for the name that was meant. The library's names stay in its tables, so that
 * looking makes nothing and cannot fail. */
#ifndef TSR_INTERP_ADVICE_CANDIDATES_H
#define TSR_INTERP_ADVICE_CANDIDATES_H

#include "interp/nodes/node.h"
#include "interp/values/nearest.h"

typedef struct {
    char text[96]; /* Empty if there is none. */
} Candidate;

/* The user's own, in the function and at the top level. */
void consider_variables(Nearest *nearest, const Frame *frame, bool wants_function);

void consider_keys(Nearest *nearest, const Dict *dict);

/* Whether the library has the name `module` + `name`. A module is "" or ends in a dot. */
bool library_lists(const char *module, const char *name);

/* The module's own name, if any, that `nearest` then holds. It is copied to `room`. */
void consider_module(Nearest *nearest, const char *module, Candidate *room);

/* The module just inside `outer` that has the name, such as "linalg" for "" and "inv". Empty unless
 * exactly one has, or linalg, whose names other languages have bare. */
Candidate module_that_has(const char *outer, const char *name);

#endif
