/* Large blocks come straight from the kernel, and freed ones are kept: touching a fresh page costs
 * more than most operations do on it. Sizes are rounded to eighths of a power of two, so that a
 * loop whose results vary a little in size finds its blocks again. */
#include "ops/base/memory.h"

#include "ops/base/memory_use.h"
#include "ops/base/sanitizer.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

enum { HUGE_PAGE = 2 << 20, SMALLEST_STEP = 64 << 10, MAX_KEPT_BLOCKS = 32 };

/* What may always stay kept, and the share of the machine's memory that may at the most. */
enum { KEPT_BYTES_FLOOR = 64 << 20, KEPT_SHARE = 12 };

typedef struct {
    void *start;
    size_t size;
} Block;

static struct {
    pthread_mutex_t lock;
    Block kept[MAX_KEPT_BLOCKS]; /* Oldest first. */
    int count;
    size_t kept_bytes, used_bytes;
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER};

static _Atomic uint64_t asked_bytes;

static size_t round_up(size_t size, size_t step) {
    return (size + step - 1) / step * step;
}

static size_t rounded_size(size_t size) {
    size_t step = SMALLEST_STEP;
    while (step * 16 <= size) step *= 2;
    return round_up(size ? size : 1, step);
}

static void *map_block(size_t size) {
    if (UNDER_ASAN) return aligned_alloc(64, size);
    size_t margin = size >= HUGE_PAGE ? HUGE_PAGE : 0;
    char *mapped =
        mmap(NULL, size + margin, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) return NULL;
    if (!margin) return mapped;
    size_t lead = round_up((uintptr_t)mapped, HUGE_PAGE) - (uintptr_t)mapped;
    if (lead) munmap(mapped, lead);
    munmap(mapped + lead + size, margin - lead);
    madvise(mapped + lead, size, MADV_HUGEPAGE);
    return mapped + lead;
}

static void unmap_block(Block block) {
    if (UNDER_ASAN) {
        free(block.start);
    } else {
        munmap(block.start, block.size);
    }
}

static Block remove_kept(int position) {
    Block block = pool.kept[position];
    pool.count--;
    pool.kept_bytes -= block.size;
    memmove(pool.kept + position, pool.kept + position + 1,
            (size_t)(pool.count - position) * sizeof block);
    return block;
}

static void keep_at_most(size_t bytes, int blocks) {
    while (pool.kept_bytes > bytes || pool.count > blocks) unmap_block(remove_kept(0));
}

/* The smallest kept block that wastes at most half; of equals the newest, which may be in cache. */
static int best_kept(size_t size) {
    int best = -1;
    for (int i = 0; i < pool.count; i++) {
        size_t candidate = pool.kept[i].size;
        if (candidate < size || candidate > 2 * size) continue;
        if (best < 0 || candidate <= pool.kept[best].size) best = i;
    }
    return best;
}

/* A miss shows that the kept blocks no longer suit the work, so most of them go. */
static Block fresh_block(size_t size) {
    if (pool.used_bytes + size > memory_limit()) return (Block){0};
    keep_at_most(KEPT_BYTES_FLOOR + 2 * size, MAX_KEPT_BLOCKS);
    if (pool.used_bytes + pool.kept_bytes + size > memory_limit() / 2) keep_at_most(0, 0);
    void *start = map_block(size);
    if (!start) {
        keep_at_most(0, 0);
        start = map_block(size);
    }
    return start ? (Block){start, size} : (Block){0};
}

void *memory_take_large(Context *ctx, size_t *size, bool zeroed) {
    if (!memory_allows(ctx, *size, 1)) return NULL;
    size_t wanted = rounded_size(*size);
    pthread_mutex_lock(&pool.lock);
    int kept = best_kept(wanted);
    Block block = kept >= 0 ? remove_kept(kept) : fresh_block(wanted);
    pool.used_bytes += block.size;
    pthread_mutex_unlock(&pool.lock);
    if (!block.start) {
        if (ctx) fail_memory(ctx, (double)*size);
        return NULL;
    }
    if (zeroed && (kept >= 0 || UNDER_ASAN)) memset(block.start, 0, *size);
    asked_bytes += *size;
    *size = block.size;
    return block.start;
}

void memory_give_large(void *block, size_t size) {
    size_t bound = memory_keeps_blocks ? memory_limit() / KEPT_SHARE : 0;
    pthread_mutex_lock(&pool.lock);
    pool.used_bytes -= size;
    if (size > bound) {
        unmap_block((Block){block, size});
    } else {
        keep_at_most(bound - size, MAX_KEPT_BLOCKS - 1);
        pool.kept[pool.count++] = (Block){block, size};
        pool.kept_bytes += size;
    }
    pthread_mutex_unlock(&pool.lock);
}

void memory_trim_large(void) {
    pthread_mutex_lock(&pool.lock);
    keep_at_most(0, 0);
    pthread_mutex_unlock(&pool.lock);
}

uint64_t memory_large_total(void) {
    return asked_bytes;
}

uint64_t memory_peak(void) {
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? (uint64_t)usage.ru_maxrss * 1024 : 0;
}
