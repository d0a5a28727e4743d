/* Reading, running and showing, until the user leaves. */
#ifndef TSR_INTERP_HOSTS_COMMAND_REPL_REPL_H
#define TSR_INTERP_HOSTS_COMMAND_REPL_REPL_H

#include "interp/runtime/interp.h"

/* Gives the exit status. */
int run_repl(Interp *interp, bool with_greeting);

/* Runs one entry as the REPL does, and reports any error. False if the entry ends the program. */
bool run_entry(Interp *interp, const char *entry);

#endif
