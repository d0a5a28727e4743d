/* The bytes under one or more tensors. A buffer lists its views and lives as long as one of them.
 */
#ifndef TSR_OPS_BUFFER_H
#define TSR_OPS_BUFFER_H

#include "ops/base/context.h"

typedef struct Buffer {
    char *bytes;
    size_t size;     /* Bytes that some view may see. */
    size_t capacity; /* Appending grows `size` up to this without moving the bytes. */
    struct Tensor *views;
    void (*release)(void *owner); /* Set for foreign bytes, which are read-only. */
    void *owner;
} Buffer;

/* Kernels may read, but not write, this many bytes past the end of a buffer that buffer_new made.
 */
enum { BUFFER_SLACK = 64 };

Buffer *buffer_new(Context *ctx, uint64_t size, bool zeroed);

/* Wraps read-only bytes, such as a mapped file. Calls release(owner) when freed, and on failure. */
Buffer *buffer_foreign(Context *ctx, const void *bytes, size_t size, void (*release)(void *),
                       void *owner);

/* For a buffer with no views. */
void buffer_free(Buffer *buffer);

#endif
