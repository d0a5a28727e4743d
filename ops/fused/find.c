/* The first nonzero element of a formula. Chunks past one that has it are skipped. */
#include "ops/base/parallel.h"
#include "ops/fused/node.h"

#include <stdatomic.h>

typedef struct {
    Plan plan;
    int64_t chunk;
    _Atomic int64_t first; /* The plan's size until one is found. */
} Search;

static void search_chunk(void *job, int64_t task, __attribute__((unused)) int worker) {
    Search *search = job;
    PlanScratch scratch;
    plan_begin(&search->plan, &scratch);
    int64_t start = task * search->chunk, end = min_int(start + search->chunk, search->plan.size);
    for (int64_t first = search->first; start < min_int(end, first); start += PLAN_BLOCK) {
        int64_t count = min_int(PLAN_BLOCK, end - start);
        const void *mask = NULL;
        plan_run(&search->plan, &scratch, start, count, &mask);
        const char *hit = memchr(mask, true, (size_t)count);
        if (!hit) continue;
        int64_t position = start + (hit - (const char *)mask);
        while (position < first &&
               !atomic_compare_exchange_weak(&search->first, &first, position)) {
        }
        return;
    }
}

static bool find_true(Context *ctx, Formula *mask, int64_t *position) {
    Search search;
    if (!plan_compile(ctx, &search.plan, &mask, 1)) return false;
    search.chunk = chunk_size(mask->size);
    atomic_init(&search.first, mask->size);
    if (!parallel_run(ctx, chunk_count(mask->size, search.chunk), plan_work(&search.plan),
                      search_chunk, &search))
        return false;
    *position = search.first < mask->size ? search.first : -1;
    return true;
}

bool formula_find(Context *ctx, Formula *formula, int64_t *position) {
    Formula *mask = formula_sized(ctx, formula_cast(ctx, formula, DTYPE_BOOL));
    bool done = mask && find_true(ctx, mask, position);
    formula_release(mask);
    return done;
}
