#ifndef TSR_INTERP_DEBUG_TOOLS_PROMPT_H
#define TSR_INTERP_DEBUG_TOOLS_PROMPT_H

#include "interp/debug/debugging.h"
#include "interp/debug/tools/commands.h"

/* Takes commands at the first of the levels, until one runs on or leaves. `repeated` is what an
 * empty line does, and `greeting` may be NULL. False if the program is to end. */
bool converse(Interp *interp, Levels levels, CommandKind repeated, const char *greeting);

#endif
