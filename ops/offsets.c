#include "ops/offsets.h"

#include "ops/base/parallel.h"

enum { TASK_ELEMENTS = 1 << 15 };

Tensor *offsets_new(Context *ctx, int64_t count) {
    Tensor *offsets = tensor_vector(ctx, DTYPE_INT64, count + (count < INT64_MAX));
    if (offsets) integers_of(offsets)[0] = 0;
    return offsets;
}

int64_t offsets_find(const Tensor *offsets, int64_t row) {
    int64_t low = 0, high = offsets->size - 1;
    while (high - low > 1) {
        int64_t middle = low + (high - low) / 2;
        *(integers_of(offsets)[middle] <= row ? &low : &high) = middle;
    }
    return low;
}

typedef struct {
    const int64_t *offsets;
    int64_t count, step;
    bool found;
} Search;

static void search_task(void *job, int64_t task, int worker) {
    (void)worker;
    Search *search = job;
    const int64_t *offsets = search->offsets, step = search->step;
    int64_t signs = 0, end = min_int((task + 1) * TASK_ELEMENTS, search->count);
#pragma omp simd reduction(| : signs)
    for (int64_t i = task * TASK_ELEMENTS; i < end; i++)
        signs |= offsets[i + 1] - offsets[i] - 1 - step;
    if (signs < 0) __atomic_store_n(&search->found, true, __ATOMIC_RELAXED);
}

bool offsets_find_shorter(Context *ctx, const int64_t *offsets, int64_t count, int64_t step,
                          int64_t *found) {
    Search search = {offsets, count, step, false};
    int64_t tasks = (count + TASK_ELEMENTS - 1) / TASK_ELEMENTS;
    if (!parallel_run(ctx, tasks, count, search_task, &search)) return false;
    *found = search.found ? 0 : -1;
    while (search.found && offsets[*found + 1] - offsets[*found] > step) ++*found;
    return true;
}

typedef struct {
    const Tensor *offsets;
    int64_t rows, rows_per_task;
    StretchVisitor visit;
    void *job;
} Visit;

static void visit_task(void *job, int64_t task, int worker) {
    (void)worker;
    const Visit *visit = job;
    int64_t row = task * visit->rows_per_task;
    int64_t last = min_int(row + visit->rows_per_task, visit->rows);
    for (int64_t sequence = offsets_find(visit->offsets, row); row < last; sequence++) {
        int64_t end = min_int(integers_of(visit->offsets)[sequence + 1], last);
        if (end > row) visit->visit(visit->job, sequence, row, end);
        row = end;
    }
}

bool offsets_visit(Context *ctx, const Tensor *offsets, int64_t width, StretchVisitor visit,
                   void *job) {
    if (width == 0) return true;
    int64_t rows = integers_of(offsets)[offsets->size - 1];
    Visit work = {offsets, rows, max_int(1, TASK_ELEMENTS / width), visit, job};
    int64_t tasks = (rows + work.rows_per_task - 1) / work.rows_per_task;
    return parallel_run(ctx, tasks, rows * width, visit_task, &work);
}

typedef struct {
    const Tensor *offsets, *result;
    const int64_t *starts;
    int64_t step;
} Spread;

/* A few rows are written whatever a sequence's length, so that short ones cost no branch. */
static void spread_task(void *job, int64_t task, int worker) {
    (void)worker;
    enum { ALWAYS = 4 };
    Spread spread = *(Spread *)job;
    int64_t *result = integers_of(spread.result), *offsets = integers_of(spread.offsets);
    int64_t row = task * TASK_ELEMENTS, last = min_int(row + TASK_ELEMENTS, spread.result->size);
    for (int64_t i = offsets_find(spread.offsets, row); row < last; i++) {
        int64_t first = (spread.starts ? spread.starts[i] : i) + (row - offsets[i]) * spread.step;
        int64_t count = min_int(offsets[i + 1], last) - row, k = 0;
        if (row + ALWAYS <= last) {
#pragma GCC unroll 4
            for (; k < ALWAYS; k++) result[row + k] = first + k * spread.step;
        }
        for (; k < count; k++) result[row + k] = first + k * spread.step;
        row += count;
    }
}

Tensor *offsets_spread(Context *ctx, const Tensor *offsets, const int64_t *starts, int64_t step) {
    int64_t rows = integers_of(offsets)[offsets->size - 1];
    SCOPED_TENSOR result = tensor_vector(ctx, DTYPE_INT64, rows);
    Spread spread = {offsets, result, starts, step};
    int64_t tasks = (rows + TASK_ELEMENTS - 1) / TASK_ELEMENTS;
    return result && parallel_run(ctx, tasks, rows, spread_task, &spread) ? tensor_retain(result)
                                                                          : NULL;
}

/* The true flags among the first `count` <= 8 of a word. */
static inline int64_t count_flags(const char *flags, int64_t count) {
    uint64_t word;
    __builtin_memcpy(&word, flags, sizeof word);
    if (count < 8) word &= ((uint64_t)1 << (8 * count)) - 1;
    return (int64_t)(word * 0x0101010101010101U >> 56);
}

Tensor *offsets_of_mask(Context *ctx, Tensor *mask) {
    SCOPED_TENSOR flags = tensor_contiguous(ctx, mask);
    Tensor *result = flags ? offsets_new(ctx, batch_count(mask)) : NULL;
    if (!result) return NULL;
    int64_t width = step_size(flags), whole = 0, kept = 0;
    for (int64_t i = 1; i < result->size; i++) {
        int64_t end = batch_offsets(mask)[i] * width, rest = 0;
        for (; whole + 8 <= end; whole += 8) kept += count_flags(flags->data + whole, 8);
        if (whole + 8 <= flags->size) {
            rest = count_flags(flags->data + whole, end - whole);
        } else {
            for (int64_t at = whole; at < end; at++) rest += flags->data[at];
        }
        integers_of(result)[i] = kept + rest;
    }
    return result;
}
