/* Letting Ctrl-C stop a long call into a library that never looks up from its work. The call runs
 * in a child process, which can be ended at any point with nothing left locked or allocated.
 * Where the host allows no child (process.h), it simply runs to its end. */
#ifndef TSR_OPS_BASE_ISOLATE_H
#define TSR_OPS_BASE_ISOLATE_H

#include "ops/base/context.h"

/* Zeroed memory whose changes the child shares with its parent. */
void *shared_memory_new(Context *ctx, size_t size);
void shared_memory_free(void *block, size_t size);

/* Runs `work`, of which only the writes to shared memory last. False if it did not finish, after
 * Ctrl-C or because the system ended it. Records no error, so any thread may call it. */
bool run_isolated(const Context *ctx, void (*work)(void *job), void *job);

#endif
