/* Sorting elements of one or two bytes, with no wider copy of the tensor. A lane that is long for
 * the number of possible values is sorted by counting them. A shorter one is widened to keys on the
 * stack. */
#include "ops/kernels/vector.h"
#include "ops/sort/lanes.h"

#include <string.h>

enum { LONGEST_WIDENED = 1 << 14, LONGEST_WIDENED_BYTES = 128, COUNTED_AT_ONCE = 1 << 22 };

typedef struct {
    const char *from;
    char *to;
    int size;
    bool is_float;
    unsigned sign;     /* The sign bit, if there is one. */
    unsigned infinity; /* Its bits. */
    unsigned flip;     /* All bits for descending order. */
    Ranks ranks;
} Job;

/* The place of an element's bits in the order. A NaN comes last, and loses its sign. */
static inline unsigned key_of(const Job *job, unsigned bits) {
    if (!job->is_float) return bits ^ job->sign ^ job->flip;
    if ((bits & ~job->sign) > job->infinity) return bits | job->sign;
    return bits ^ (bits & job->sign ? UINT16_MAX : job->sign) ^ job->flip;
}

static inline unsigned bits_of(const Job *job, unsigned key) {
    if (!job->is_float) return key ^ job->sign ^ job->flip;
    if (key > (job->sign | job->infinity)) return key ^ job->sign;
    key ^= job->flip;
    return key ^ (key & job->sign ? job->sign : UINT16_MAX);
}

static inline unsigned load(const Job *job, int64_t at) {
    const void *from = job->from;
    return job->size == 1 ? ((const uint8_t *)from)[at] : ((const uint16_t *)from)[at];
}

static inline void store(const Job *job, int64_t at, unsigned bits) {
    if (job->size == 1) {
        ((uint8_t *)job->to)[at] = (uint8_t)bits;
    } else {
        ((uint16_t *)(void *)job->to)[at] = (uint16_t)bits;
    }
}

static inline void fill(const Job *job, int64_t at, int64_t count, unsigned bits) {
    if (job->size == 1) {
        memset(job->to + at, (int)bits, (size_t)count);
        return;
    }
    for (int64_t i = at; i < at + count; i++) store(job, i, bits);
}

SPECIALISED void sort_widened(Job job, int64_t start, int64_t count) {
    int32_t keys[LONGEST_WIDENED];
#pragma omp simd
    for (int64_t i = 0; i < count; i++) keys[i] = (int32_t)key_of(&job, load(&job, start + i));
    sort_keys(NULL, sort32_kernels(), keys, count, job.ranks);
#pragma omp simd
    for (int64_t i = 0; i < count; i++) store(&job, start + i, bits_of(&job, (unsigned)keys[i]));
}

SPECIALISED bool sort_by_counting(Context *ctx, Job job, int64_t start, int64_t count) {
    const unsigned values = 1U << 8 * job.size;
    int64_t counts[1 << 16];
    memset(counts, 0, values * sizeof *counts);
    for (int64_t at = start; at < start + count;) {
        if (ctx && !keep_going(ctx)) return false;
        for (int64_t end = min_int(at + COUNTED_AT_ONCE, start + count); at < end; at++)
            counts[key_of(&job, load(&job, at))]++;
    }
    for (unsigned key = 0; key < values; start += counts[key++]) {
        if (counts[key]) fill(&job, start, counts[key], bits_of(&job, key));
    }
    return true;
}

/* Inlined for each size and kind, whose tests then leave the loops. */
SPECIALISED bool sort_as(int size, bool is_float, Context *ctx, Job job, int64_t start,
                         int64_t count) {
    job.size = size;
    job.is_float = is_float;
    if (count > (size == 1 ? LONGEST_WIDENED_BYTES : LONGEST_WIDENED))
        return sort_by_counting(ctx, job, start, count);
    sort_widened(job, start, count);
    return true;
}

static bool sort_lane(Context *ctx, const void *opaque, int64_t start, int64_t count) {
    const Job *job = opaque;
    return job->size == 1  ? sort_as(1, false, ctx, *job, start, count)
           : job->is_float ? sort_as(2, true, ctx, *job, start, count)
                           : sort_as(2, false, ctx, *job, start, count);
}

bool sort_narrow(Context *ctx, const Lanes *lanes, Tensor *result, bool descending, Ranks ranks) {
    DType dtype = result->dtype;
    unsigned top = 1U << (8 * dtype_size(dtype) - 1);
    Job job = {lanes->elements->data,
               result->data,
               dtype_size(dtype),
               .sign = dtype_kind(dtype) == KIND_SIGNED || dtype_is_float(dtype) ? top : 0,
               .infinity = dtype == DTYPE_FLOAT16 ? 0x7c00 : 0x7f80,
               .is_float = dtype_is_float(dtype),
               .flip = descending ? 2 * top - 1 : 0,
               .ranks = ranks};
    return lanes_run(ctx, lanes, (LaneWork){.each = sort_lane}, &job);
}
