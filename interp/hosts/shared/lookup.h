/* The value that a place in unfinished code refers to: a name, then any .key and ["key"]. No code
 * is run, and a file's member stays unread. */
#ifndef TSR_INTERP_HOSTS_SHARED_LOOKUP_H
#define TSR_INTERP_HOSTS_SHARED_LOOKUP_H

#include "interp/runtime/interp.h"

enum { LONGEST_NAME = 256 };

bool is_name_byte(char byte);

/* These borrow, and give None or VALUE_UNBOUND where there is nothing. */
Value member_of(Interp *interp, Value owner, const char *name);
Value value_before(Interp *interp, const char *text, int64_t end);

/* Appends the help on the name at the cursor or, failing that, on the function whose arguments it
 * is in. Appends nothing if there is neither. */
bool help_at_cursor(Interp *interp, Text *out, const char *text, int64_t cursor);

#endif
