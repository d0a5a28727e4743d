/* The elements of a formula, for a consumer that wants them in pieces of its own choosing. */
#ifndef TSR_OPS_REDUCE_FEED_H
#define TSR_OPS_REDUCE_FEED_H

#include "ops/fused/plan.h"
#include "ops/kernels/reduce.h"

typedef struct {
    const char *in_place; /* A contiguous tensor's elements, which need no plan; or NULL. */
    int element_size;
    Plan plan;
} Feed;

/* One thread's view of a feed. */
typedef struct {
    const Feed *feed;
    const char *block; /* Elements `start` to `end`, as last computed. */
    int64_t start, end;
    PlanScratch scratch;
    _Alignas(64) char room[PLAN_BLOCK * MAX_ELEMENT_SIZE];
} Reader;

/* Borrows the formula, which is no selection and must outlive the feed. */
static inline bool feed_open(Context *ctx, Feed *feed, Formula *formula) {
    const Tensor *leaf = formula_leaf(formula);
    feed->in_place = leaf && tensor_is_contiguous(leaf) ? leaf->data : NULL;
    feed->element_size = dtype_size(formula_dtype(formula));
    return feed->in_place || plan_compile(ctx, &feed->plan, &formula, 1);
}

static inline void reader_begin(Reader *reader, const Feed *feed) {
    reader->feed = feed;
    reader->start = reader->end = 0;
    if (!feed->in_place) plan_begin(&feed->plan, &reader->scratch);
}

/* The most elements that one request may ask for. */
static inline int64_t reader_longest(const Reader *reader) {
    return reader->feed->in_place ? REDUCE_LONG_RUN : PLAN_BLOCK;
}

/* Says that each request will start so many elements after the one before. */
static inline void reader_expect(Reader *reader, int64_t distance) {
    if (!reader->feed->in_place && reader->scratch.ahead)
        reader->scratch.ahead = max_int(distance, PLAN_BLOCK);
}

/* `count` elements, valid until the next call. A request for a few computes a whole
 * block, since their neighbours will be next. */
static inline const void *reader_get(Reader *reader, int64_t start, int64_t count) {
    const Feed *feed = reader->feed;
    if (feed->in_place) return feed->in_place + start * feed->element_size;
    if (count == 0) return reader->scratch.registers;
    if (start < reader->start || start + count > reader->end) {
        if (count <= PLAN_BLOCK / 8) count = min_int(PLAN_BLOCK, feed->plan.size - start);
        const void *block = reader->room;
        if (count > plan_stretch(&reader->scratch, start, count)) {
            plan_write(&feed->plan, &reader->scratch, start, count, reader->room);
        } else {
            plan_run(&feed->plan, &reader->scratch, start, count, &block);
        }
        reader->block = block;
        reader->start = start;
        reader->end = start + count;
    }
    return reader->block + (start - reader->start) * feed->element_size;
}

#endif
