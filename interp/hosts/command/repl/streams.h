/* The process's standard output and error, as the interpreter's console. */
#ifndef TSR_INTERP_HOSTS_COMMAND_REPL_STREAMS_H
#define TSR_INTERP_HOSTS_COMMAND_REPL_STREAMS_H

#include "interp/runtime/interp.h"

/* An interpreter on these streams, or NULL if memory runs out. There is one per process, and it
 * is its console's host. */
Interp *streams_open(void);

/* Makes Ctrl-C interrupt the interpreter. If `once`, a second Ctrl-C ends the process. */
void streams_catch_interrupts(bool once);

/* The last Ctrl-C has led back to a prompt, so the next counts as a first again. */
void streams_forgive_interrupt(void);

/* Reads the size of the window again. */
void streams_measure(void);

/* Flushes, and on a terminal ends the line if output has left it open. */
void streams_end_line(void);

/* Flushes, and frees the interpreter. False, after a message, if any output was lost for a reason
 * other than that its reader had gone. */
bool streams_close(void);

#endif
