/* Libraries that are loaded on first use, so that start-up does not pay for them. */
#ifndef TSR_OPS_BASE_SHARED_LIBRARY_H
#define TSR_OPS_BASE_SHARED_LIBRARY_H

#include "ops/base/context.h"

typedef struct {
    const char *name;
    void *pointer; /* The function pointer to fill. */
} SharedSymbol;

/* Loads `file`, such as "libzip.so.4", for good, and fills each symbol's pointer, unless the last
 * is already filled. Any thread may call it. The error names the Debian package to install. */
bool shared_library_load(Context *ctx, const char *file, const char *package,
                         const SharedSymbol *symbols, size_t count);

#endif
