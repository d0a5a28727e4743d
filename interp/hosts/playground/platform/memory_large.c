/* WebAssembly's memory has no pages to map or give back, so large blocks are the heap's too. */
#include "ops/base/memory.h"

#include <stdlib.h>
#include <string.h>

void *memory_take_large(Context *ctx, size_t *size, bool zeroed) {
    if (!memory_allows(ctx, *size, 1)) return NULL;
    void *block;
    if (posix_memalign(&block, 64, *size ? *size : 1) != 0) {
        if (ctx) fail_memory(ctx, (double)*size);
        return NULL;
    }
    return zeroed ? memset(block, 0, *size) : block;
}

void memory_give_large(void *block, size_t size) {
    (void)size;
    free(block);
}

void memory_trim_large(void) {}
