/* The pages that help shows. */
#ifndef TSR_INTERP_HELP_HELP_H
#define TSR_INTERP_HELP_HELP_H

#include "interp/runtime/interp.h"

/* Appends the page on a function, a module or any other value. For None it is the overview, and
 * for a string a guide, a topic or a search. */
bool help_write(Interp *interp, Text *out, Value subject);

#endif
