/* What happens when a mapped file shrinks and a read of it raises SIGBUS. */
#ifndef TSR_INTERP_HOSTS_COMMAND_REPL_SHRUNK_FILES_H
#define TSR_INTERP_HOSTS_COMMAND_REPL_SHRUNK_FILES_H

#include "interp/runtime/interp.h"

/* Call once at start-up. Such a read then ends tsr with a message that names the file, and with
 * status 2. */
void guard_mapped_files(void);

/* The console's begin_entry and end_entry, whose host is the interpreter. Between them, such a read
 * interrupts the work instead. The second then fails with that message. */
void begin_surviving_shrunk_files(void *host);
bool end_surviving_shrunk_files(void *host);

#endif
