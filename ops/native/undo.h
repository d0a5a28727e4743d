/* The log that lets a statement have effects before it is sure to finish: a called function's
 * writes and random draws. If the statement leaves, they are undone, and the evaluator starts it
 * afresh.
 *
 * A record is the old bytes, padded to whole words, then their address and their count. */
#ifndef TSR_OPS_NATIVE_UNDO_H
#define TSR_OPS_NATIVE_UNDO_H

#include "ops/native/writer.h"
#include "ops/tensor.h"

#include <string.h>

/* A statement that outgrows the first does enough to be worth the evaluator's call. Recursion has
 * no better way, and gets the second. */
enum { SHORT_LOG_BYTES = 32 << 10, LOG_BYTES = 32 << 20 };

static inline int64_t record_bytes(int64_t size) {
    return (size + 7) / 8 * 8 + 2 * (int64_t)sizeof(int64_t);
}

static inline bool log_has_room(const Link *link, int64_t size) {
    return link->log_end - link->log >= record_bytes(size);
}

/* There must be room. */
static inline void log_bytes(Link *link, void *address, int64_t size) {
    memcpy(link->log, address, (size_t)size);
    link->log += record_bytes(size);
    ((int64_t *)(void *)link->log)[-2] = (int64_t)(intptr_t)address;
    ((int64_t *)(void *)link->log)[-1] = size;
}

void log_undo(Link *link);

/* These take the holder of one of NumPy's streams, and fail for NULL or a full log. The first logs
 * what draws change until the second. The third draws from 0 up to 1, or gives -1. */
bool log_stream(Link *link, Tensor *holder);
void stop_logging(Tensor *holder);
double logged_unit(Link *link, Tensor *holder);

/* A draw from a DistributionId of floats, with its parameters. NaN on failure. */
double logged_variate(Link *link, Tensor *holder, int distribution, const double *parameters);

/* Writes code that logs the bytes at an address, or leaves if there is no room. */
void write_logging(Writer *w, const char *address, int size);

#endif
