/* A child process and the pipe from it, which carries frames: each is bytes, or an error. */
#ifndef TSR_OPS_FORMATS_ISOLATED_PROCESS_H
#define TSR_OPS_FORMATS_ISOLATED_PROCESS_H

#include "ops/formats/isolated/isolated.h"

typedef bool (*ChildWork)(Child *child, const void *job);

/* What the work sends, as a stream. Its failure, crash or hang is the error of a read. `child`
 * gives the input and the descriptor. */
ByteStream *process_start(Context *ctx, Child child, const char *library, ChildWork work,
                          const void *job);

bool child_send(Child *child, Bytes bytes);

/* Restarts the time after which the child counts as hung, for work on this many more bytes. */
void child_expect_work(const Child *child, int64_t bytes);

#endif
