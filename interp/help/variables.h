/* The table that vars shows. */
#ifndef TSR_INTERP_HELP_VARIABLES_H
#define TSR_INTERP_HELP_VARIABLES_H

#include "interp/values/dict.h"

/* A dict of the columns name, type, shape, size and value, with a row for each entry. Names that
 * start with `_` are left out, and deferred members are not read. */
Value variables_table(Context *ctx, const Dict *variables);

#endif
