/* What Tab does in Readline. */
#ifndef TSR_INTERP_HOSTS_COMMAND_REPL_COMPLETION_H
#define TSR_INTERP_HOSTS_COMMAND_REPL_COMPLETION_H

#include "interp/runtime/interp.h"

/* Readies Tab for the next line, which follows the `earlier` lines of its entry. Borrows those. */
void completion_start(Interp *interp, const Text *earlier);

#endif
