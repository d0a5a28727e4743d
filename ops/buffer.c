/* A small buffer is one block: its header, then its bytes. A large one has a block from the pool.
 */
#include "ops/buffer.h"

#include "ops/base/memory.h"

#include <string.h>

enum { LARGE_BUFFER = 60 << 10, CACHE_LINE = 64 };

/* Aligning to cache lines pays only once there are several. */
static size_t small_block_size(size_t capacity) {
    return sizeof(Buffer) + capacity + BUFFER_SLACK + (capacity >= 1024 ? CACHE_LINE : 0);
}

static Buffer *small_buffer(Context *ctx, size_t size, bool zeroed) {
    Buffer *buffer = memory_take(ctx, small_block_size(size));
    if (!buffer) return NULL;
    char *bytes = (char *)(buffer + 1);
    if (size >= 1024) bytes += -(uintptr_t)bytes % CACHE_LINE;
    if (zeroed) memset(bytes, 0, size);
    *buffer = (Buffer){.bytes = bytes, .size = size, .capacity = size};
    return buffer;
}

static Buffer *large_buffer(Context *ctx, uint64_t size, bool zeroed) {
    if (size > SIZE_MAX / 2) {
        fail_memory(ctx, (double)size);
        return NULL;
    }
    Buffer *buffer = memory_take(ctx, sizeof *buffer);
    if (!buffer) return NULL;
    size_t given = size + BUFFER_SLACK;
    char *bytes = memory_take_large(ctx, &given, zeroed);
    if (!bytes) {
        memory_give(buffer, sizeof *buffer);
        return NULL;
    }
    *buffer = (Buffer){.bytes = bytes, .size = size, .capacity = given - BUFFER_SLACK};
    return buffer;
}

Buffer *buffer_new(Context *ctx, uint64_t size, bool zeroed) {
    return size < LARGE_BUFFER ? small_buffer(ctx, size, zeroed) : large_buffer(ctx, size, zeroed);
}

Buffer *buffer_foreign(Context *ctx, const void *bytes, size_t size, void (*release)(void *),
                       void *owner) {
    Buffer *buffer = memory_take(ctx, sizeof *buffer);
    if (!buffer) {
        release(owner);
        return NULL;
    }
    *buffer = (Buffer){
        .bytes = (char *)bytes, .size = size, .capacity = size, .release = release, .owner = owner};
    return buffer;
}

void buffer_free(Buffer *buffer) {
    size_t block_size = sizeof *buffer;
    if (buffer->release) {
        buffer->release(buffer->owner);
    } else if (buffer->capacity >= LARGE_BUFFER) {
        memory_give_large(buffer->bytes, buffer->capacity + BUFFER_SLACK);
    } else {
        block_size = small_block_size(buffer->capacity);
    }
    memory_give(buffer, block_size);
}
