/* Reading the text of a program. */
#ifndef TSR_INTERP_RUNTIME_SCRIPT_FILE_H
#define TSR_INTERP_RUNTIME_SCRIPT_FILE_H

#include "ops/base/text.h"

/* Reads to the end, or to just past a NUL byte, which no program has. A negative descriptor is
 * taken as the failure of `open`. `name` is for messages. */
bool script_read(Context *ctx, const char *name, int descriptor, Text *text);

#endif
