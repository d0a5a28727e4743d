/* The elements of a formula, for a consumer that wants them in pieces of its own choosing. */
#ifndef TSR_OPS_REDUCE_SOURCE_H
#define TSR_OPS_REDUCE_SOURCE_H

#include "ops/fused/plan.h"
#include "ops/kernels/reduce.h"

typedef struct {
    const char *in_place; /* A contiguous tensor's elements, which need no plan; or NULL. */
    int element_size;
    Plan plan;
} Source;

/* One thread's view of a source. */
typedef struct {
    const Source *source;
    const char *block; /* Elements `start` to `end`, as last computed. */
    int64_t start, end;
    PlanScratch scratch;
    _Alignas(64) char room[PLAN_BLOCK * MAX_ELEMENT_SIZE];
} Reader;

/* Borrows the formula, which is no selection and must outlive the source. */
static inline bool source_open(Context *ctx, Source *source, Formula *formula) {
    const Tensor *leaf = formula_leaf(formula);
    source->in_place = leaf && tensor_is_contiguous(leaf) ? leaf->data : NULL;
    source->element_size = dtype_size(formula_dtype(formula));
    return source->in_place || plan_compile(ctx, &source->plan, &formula, 1);
}

static inline void reader_begin(Reader *reader, const Source *source) {
    reader->source = source;
    reader->start = reader->end = 0;
    if (!source->in_place) plan_begin(&source->plan, &reader->scratch);
}

/* The most elements that one request may ask for. */
static inline int64_t reader_longest(const Reader *reader) {
    return reader->source->in_place ? REDUCE_LONG_RUN : PLAN_BLOCK;
}

/* Says that each request will start so many elements after the one before. */
static inline void reader_expect(Reader *reader, int64_t distance) {
    if (!reader->source->in_place && reader->scratch.ahead)
        reader->scratch.ahead = max_int(distance, PLAN_BLOCK);
}

/* `count` elements, valid until the next call. A request for a few computes a whole
 * block, since their neighbours will be next. */
static inline const void *reader_get(Reader *reader, int64_t start, int64_t count) {
    const Source *source = reader->source;
    if (source->in_place) return source->in_place + start * source->element_size;
    if (count == 0) return reader->scratch.registers;
    if (start < reader->start || start + count > reader->end) {
        if (count <= PLAN_BLOCK / 8) count = min_int(PLAN_BLOCK, source->plan.size - start);
        const void *block = reader->room;
        if (count > reader->scratch.pace) {
            plan_write(&source->plan, &reader->scratch, start, count, reader->room);
        } else {
            plan_run(&source->plan, &reader->scratch, start, count, &block);
        }
        reader->block = block;
        reader->start = start;
        reader->end = start + count;
    }
    return reader->block + (start - reader->start) * source->element_size;
}

#endif
