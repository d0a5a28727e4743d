#include "ops/base/memory.h"

#include "ops/base/container.h"
#include "ops/base/sanitizer.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

_Thread_local FreeList memory_free_lists[SMALL_CLASSES];
bool memory_keeps_blocks = !UNDER_ASAN;

static _Atomic int64_t failure_countdown;
static _Atomic size_t limit, pretended_limit;

/* A container's limit takes some files to find, so start-up, which asks for less, is spared it. */
enum { FITS_ANY_CONTAINER = 1 << 17 };

void memory_set_limit(size_t bytes) {
    pretended_limit = bytes;
}

static size_t true_limit(void) {
    size_t unset = 0;
    if (!limit)
        atomic_compare_exchange_strong(
            &limit, &unset, (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE));
    return limit;
}

size_t memory_limit(void) {
    return pretended_limit ? pretended_limit : true_limit();
}

static void obey_container(void) {
    double allowed = container_memory("");
    if (allowed < (double)true_limit()) limit = (size_t)allowed;
}

static void *refuse(Context *ctx, uint64_t count, uint64_t size) {
    if (ctx) fail_memory(ctx, (double)count * (double)size);
    return NULL;
}

bool memory_allows(Context *ctx, uint64_t count, uint64_t size) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    size_t bytes;
    bool overflows = __builtin_mul_overflow(count, size, &bytes);
    if (bytes > FITS_ANY_CONTAINER) pthread_once(&once, obey_container);
    bool too_large = overflows || bytes > memory_limit();
    if (LIKELY(!too_large && !(failure_countdown > 0 && --failure_countdown == 0))) return true;
    refuse(ctx, count, size);
    return false;
}

void *memory_alloc(Context *ctx, uint64_t count, uint64_t size) {
    return memory_resize(ctx, NULL, count, size);
}

void *memory_zeroed(Context *ctx, uint64_t count, uint64_t size) {
    if (!memory_allows(ctx, count, size)) return NULL;
    void *block = calloc(count && size ? count * size : 1, 1);
    return block ? block : refuse(ctx, count, size);
}

void *memory_resize(Context *ctx, void *block, uint64_t count, uint64_t size) {
    if (!memory_allows(ctx, count, size)) return NULL;
    size_t bytes = count && size ? count * size : 1;
    void *resized = block ? realloc(block, bytes) : malloc(bytes);
    return resized ? resized : refuse(ctx, count, size);
}

void memory_free(void *block) {
    free(block);
}

bool memory_reserve(Context *ctx, void *items, int64_t *capacity, int64_t needed, size_t size) {
    if (needed <= *capacity) return true;
    int64_t grown = max_int(needed, max_int(2 * *capacity, 4));
    void *block;
    memcpy(&block, items, sizeof block);
    block = memory_resize(ctx, block, grown, size);
    if (!block) return false;
    memcpy(items, &block, sizeof block);
    *capacity = grown;
    return true;
}

void memory_trim(void) {
    for (FreeList *list = memory_free_lists; list < memory_free_lists + SMALL_CLASSES; list++) {
        for (; list->count > 0; list->count--) {
            void *block = list->first;
            list->first = *(void **)block;
            free(block);
        }
    }
    memory_trim_large();
}

int64_t memory_fail_at(int64_t nth) {
    memory_trim();
    memory_keeps_blocks = !UNDER_ASAN && nth == 0;
    return atomic_exchange(&failure_countdown, nth);
}
