/* One walk over the three tables that the library's functions come from. */
#ifndef TSR_INTERP_LIBRARY_CATALOGUE_H
#define TSR_INTERP_LIBRARY_CATALOGUE_H

#include "interp/library/stdlib_source.h"
#include "interp/values/builtin.h"

/* Some bytes of a longer string. */
typedef struct {
    const char *bytes;
    size_t length;
} Excerpt;

/* Starts as {0}. Then it stands at a built-in, an operation or a function of stdlib/. */
typedef struct {
    const Topic *topic;
    const Builtin *builtin;
    const Operation *operation;
    const StdlibSource *source;
} Entry;

/* Moves to the next entry. False after the last. */
bool entry_next(Entry *entry);

/* Its name, perhaps with a signature after it. */
const char *entry_heading(const Entry *entry);

Excerpt entry_name(const Entry *entry);
bool entry_is_named(const Entry *entry, const char *name);

/* Its other names, with commas or spaces between. Those of a module's function may leave out the
 * module. */
Excerpt entry_aliases(const Entry *entry);
bool entry_has_alias(const Entry *entry, const char *name);

/* Takes the first word off a list of aliases. It is empty at the end. */
Excerpt next_alias(Excerpt *aliases);

/* The length of "linalg." in "linalg.inv"; 0 for a name outside modules. */
size_t module_prefix_length(Excerpt name);

#endif
