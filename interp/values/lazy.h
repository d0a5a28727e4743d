/* Entries of a dict that are computed when they are first used, such as the columns of a grouped
 * table, of which most never are. */
#ifndef TSR_INTERP_VALUES_LAZY_H
#define TSR_INTERP_VALUES_LAZY_H

#include "interp/values/dict.h"

/* function(argument), as a VALUE_DEFERRED. It keeps the argument as it is now. */
Value lazy_call(Interp *interp, Context *ctx, Value function, Value argument);

bool is_lazy(Value value);

/* Computes each such entry. */
bool dict_compute_lazy(Context *ctx, Dict *dict);

#endif
