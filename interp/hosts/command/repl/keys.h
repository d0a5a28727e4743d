/* What keys do beyond Readline's defaults. .inputrc can bind each of them anew. */
#ifndef TSR_INTERP_HOSTS_COMMAND_REPL_KEYS_H
#define TSR_INTERP_HOSTS_COMMAND_REPL_KEYS_H

#include <stdbool.h>

/* Call once, before Readline reads its first line. */
void keys_bind(void);

/* Whether more keys wait to be read. So they do in a paste that the terminal has not marked. */
bool keys_are_waiting(void);

/* Indents a line that has just begun, by the blocks that the earlier lines left open. */
void indent_line(const char *earlier, bool is_pasted);

#endif
