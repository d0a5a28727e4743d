/* What the code of -e expects to be given. Code that does not parse expects nothing. */
#ifndef TSR_INTERP_HOSTS_COMMAND_FREE_NAME_H
#define TSR_INTERP_HOSTS_COMMAND_FREE_NAME_H

#include "ops/base/context.h"

/* Whether it reads a top-level name that it never assigns. */
bool code_reads_free_name(Context *ctx, const char *code, const char *name);

/* Whether it has the key as a string, or after a dot with no call. */
bool code_has_key(Context *ctx, const char *code, const char *key);

#endif
