/* The one door to the heap, so that tests can fail any allocation. */
#ifndef TSR_OPS_BASE_MEMORY_H
#define TSR_OPS_BASE_MEMORY_H

#include "ops/base/context.h"

/* Room for `count` items of `size` bytes. A count of zero is fine. Overflow, or more than the
 * machine's memory, fails at once. `ctx` may be NULL, which records no error and is thread-safe.
 * In the browser size_t has 32 bits, so never cast to it a count that a program chose. */
void *memory_alloc(Context *ctx, uint64_t count, uint64_t size);
void *memory_zeroed(Context *ctx, uint64_t count, uint64_t size);

/* On failure `block` stays valid. */
void *memory_resize(Context *ctx, void *block, uint64_t count, uint64_t size);
void memory_free(void *block);

/* Grows the array whose pointer is at `items`, by doubling, until it holds `needed` items. */
bool memory_reserve(Context *ctx, void *items, int64_t *capacity, int64_t needed, size_t size);

/* Short-lived objects of a known size, such as tensor headers, come from per-thread free lists.
 * Free them with the size that they were asked with. */
static inline void *memory_take(Context *ctx, size_t size);
static inline void memory_give(void *block, size_t size);

/* Large blocks for tensor data: 64-byte aligned, on huge pages, and kept for reuse within a bound.
 * `size` is rounded up to what was given. */
void *memory_take_large(Context *ctx, size_t *size, bool zeroed);
void memory_give_large(void *block, size_t size);

/* Returns all kept blocks to the system. */
void memory_trim(void);

/* The most that one allocation may ask for: the machine's memory. */
size_t memory_limit(void);

/* For tests: pretends that the machine has this much memory; 0 for the truth. */
void memory_set_limit(size_t bytes);

/* For tests: fails the nth allocation from now (0 for none). Returns what was left of the previous
 * count, which is 0 if that failure happened. */
int64_t memory_fail_at(int64_t nth);

static inline void memory_free_at(void *pointer) {
    memory_free(*(void **)pointer);
}

/* Frees the variable's block when it leaves scope: `SCOPED_MEMORY int *a = memory_alloc(...)`. */
#define SCOPED_MEMORY __attribute__((cleanup(memory_free_at)))

/* ---- Internals, here so that taking a small block is a few inline instructions. ---- */

enum { SMALL_STEP = 32, SMALL_CLASSES = 32, SMALL_KEPT = 64 };

typedef struct {
    void *first; /* Each block starts with a pointer to the next. */
    int count;
} FreeList;

extern _Thread_local FreeList memory_free_lists[SMALL_CLASSES];

/* Off while a test counts allocations, and under AddressSanitizer, which must see every block. */
extern bool memory_keeps_blocks;

/* False, with the error recorded, if a request must be refused without asking the system. */
bool memory_allows(Context *ctx, uint64_t count, uint64_t size);

/* Whether a block of this size from memory_take may be given to memory_resize. */
static inline bool memory_is_resizable(size_t size) {
    return size / SMALL_STEP >= SMALL_CLASSES;
}

static inline void *memory_take(Context *ctx, size_t size) {
    size_t size_class = size / SMALL_STEP;
    if (size_class >= SMALL_CLASSES) return memory_alloc(ctx, size, 1);
    FreeList *list = &memory_free_lists[size_class];
    void *block = list->first;
    if (UNLIKELY(!block)) return memory_alloc(ctx, size_class + 1, SMALL_STEP);
    list->first = *(void **)block;
    list->count--;
    return block;
}

static inline void memory_give(void *block, size_t size) {
    size_t size_class = size / SMALL_STEP;
    if (size_class >= SMALL_CLASSES || !memory_keeps_blocks ||
        memory_free_lists[size_class].count == SMALL_KEPT) {
        memory_free(block);
        return;
    }
    FreeList *list = &memory_free_lists[size_class];
    *(void **)block = list->first;
    list->first = block;
    list->count++;
}

/* Returns the kept large blocks to the system. */
void memory_trim_large(void);

#endif
