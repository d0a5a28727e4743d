/* What the command remembers between runs. All of it is a convenience, so nothing here fails
 * loudly: with no home to write to, it lasts for the one run. */
#ifndef TSR_INTERP_HOSTS_COMMAND_REPL_HISTORY_H
#define TSR_INTERP_HOSTS_COMMAND_REPL_HISTORY_H

#include "ops/base/text.h"

/* Sets `path` to that of a file in tsr's state folder, and makes the folder. False if it cannot. */
bool state_file_path(const char *name, Text *path);

void history_load(void);

/* Adds to Readline's history and, at once, to its file, so that sessions side by side and one that
 * is killed lose nothing. */
void history_remember(const char *entry);

#endif
