/* The folder of compiled code: $XDG_CACHE_HOME/tsr/compiled, or the same under ~/.cache. Private to
 * ops/native/.
 *
 * An entry is a shared object with its own source appended. It appears by being renamed, and counts
 * only if it ends in the very source that is wanted. So neither a file cut short nor two sources
 * with one hash can be run by mistake. */
#ifndef TSR_OPS_NATIVE_CACHE_H
#define TSR_OPS_NATIVE_CACHE_H

#include "ops/base/text.h"

enum { MOST_CACHED_FILES = 1000, MOST_CACHED_BYTES = 64 << 20 };

/* Adds the folder's path and a slash. False unless it exists and is the user's alone. */
bool cache_folder(Text *path, bool creates);

bool cache_entry_matches(const char *path, const Text *source);

/* Removes the files that were used longest ago, if there are too many. */
void cache_trim(const char *folder);

#endif
