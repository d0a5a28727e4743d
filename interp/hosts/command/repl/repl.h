/* Reading, running and showing, until the user leaves. */
#ifndef TSR_INTERP_HOSTS_COMMAND_REPL_REPL_H
#define TSR_INTERP_HOSTS_COMMAND_REPL_REPL_H

#include "interp/runtime/interp.h"

/* Gives the exit status. */
int run_repl(Interp *interp, bool with_greeting);

#endif
