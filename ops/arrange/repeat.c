/* The input is seen as (outer, length, run) with contiguous runs, and each run is written its count
 * of times. A table of where each position starts in the output lets tasks begin anywhere, so they
 * split the output evenly however uneven the counts are. */
#include "ops/arrange/repeat.h"

#include "ops/arrange/create.h"
#include "ops/base/parallel.h"
#include "ops/fused/formula.h"
#include "ops/index/index.h"

#include <inttypes.h>
#include <string.h>

enum { BYTES_PER_TASK = 1 << 18, FEW_RUNS = 32 };

typedef struct {
    int64_t length;        /* Positions in the input. */
    int64_t each;          /* The count of every position, unless there is a table. */
    const int64_t *starts; /* (length + 1,), or NULL. */
    const char *from;
    char *to;
    int64_t run_bytes, runs, runs_per_task; /* The last two count runs of the output. */
} Repetition;

static int64_t start_of(const Repetition *job, int64_t position) {
    return job->starts ? job->starts[position] : position * job->each;
}

/* The input position that an output position comes from. */
static int64_t source_of(const Repetition *job, int64_t target) {
    int64_t low = 0, high = job->length;
    while (high - low > 1) {
        int64_t middle = low + (high - low) / 2;
        *(start_of(job, middle) <= target ? &low : &high) = middle;
    }
    return low;
}

/* After the first few, the runs are doubled. */
static inline void fill_runs(char *to, const char *from, size_t bytes, int64_t count) {
    int64_t done = 0;
    for (; done < min_int(count, FEW_RUNS); done++) memcpy(to + (size_t)done * bytes, from, bytes);
    for (; done < count; done *= 2)
        memcpy(to + (size_t)done * bytes, to, (size_t)min_int(done, count - done) * bytes);
}

__attribute__((always_inline)) static inline void write_runs(const Repetition *shared, int64_t task,
                                                             size_t bytes) {
    const Repetition job = *shared; /* A copy, so that the writes cannot alias it. */
    int64_t first = task * job.runs_per_task, left = min_int(job.runs_per_task, job.runs - first);
    int64_t total = start_of(&job, job.length), target = first % total;
    int64_t position = source_of(&job, target);
    const char *from = job.from + (size_t)(first / total * job.length + position) * bytes;
    for (char *to = job.to + (size_t)first * bytes; left > 0; from += bytes) {
        int64_t next = start_of(&job, ++position), count = min_int(next - target, left);
        fill_runs(to, from, bytes, count);
        to += (size_t)count * bytes;
        left -= count;
        target = next;
        if (position == job.length) position = target = 0;
    }
}

static void repeat_task(void *data, int64_t task, int worker) {
    (void)worker;
    const Repetition *job = data;
    switch (job->run_bytes) {
    case 1: write_runs(job, task, 1); break;
    case 2: write_runs(job, task, 2); break;
    case 4: write_runs(job, task, 4); break;
    case 8: write_runs(job, task, 8); break;
    case 16: write_runs(job, task, 16); break;
    default: write_runs(job, task, (size_t)job->run_bytes); break;
    }
}

static bool check_count(Context *ctx, int64_t count) {
    return count >= 0 || fail(ctx, "cannot repeat a negative number of times: %" PRId64, count);
}

static Tensor *start_table(Context *ctx, Tensor *counts) {
    SCOPED_TENSOR table = tensor_vector(ctx, DTYPE_INT64, counts->size + 1);
    if (!table) return NULL;
    int64_t *starts = (int64_t *)(void *)table->data;
    starts[0] = 0;
    for (int64_t i = 0; i < counts->size; i++) {
        int64_t count = *(const int64_t *)(const void *)(counts->data + i * counts->strides[0]);
        if (!check_count(ctx, count)) return NULL;
        if (__builtin_add_overflow(starts[i], count, &starts[i + 1])) {
            return fail_null(ctx, "the repeated axis would be too long");
        }
    }
    return tensor_retain(table);
}

/* Fills in the counts of `job`, whose length is set. The caller owns *table. */
static bool read_counts(Context *ctx, Tensor *given, Repetition *job, Tensor **table) {
    if (given->size > 0 && dtype_is_inexact(given->dtype)) {
        fail(ctx, "repeat needs whole counts, not %s", dtype_name(given->dtype));
        return hint(ctx, "gather(x, counts) stretches by fractions");
    }
    if (given->ndim > 1 || (given->size != 1 && given->size != job->length)) {
        return fail(ctx, "repeat needs one count, or %" PRId64 " of them, not shape %s",
                    job->length, tensor_shape_text(given).text);
    }
    SCOPED_TENSOR counts = tensor_cast_exact(ctx, given, DTYPE_INT64);
    if (!counts) return false;
    if (counts->size != 1) {
        *table = start_table(ctx, counts);
        if (*table) job->starts = (const int64_t *)(const void *)(*table)->data;
        return *table != NULL;
    }
    int64_t total;
    job->each = tensor_get(counts, 0).integer;
    return check_count(ctx, job->each) &&
           (!__builtin_mul_overflow(job->each, job->length, &total) ||
            fail(ctx, "the repeated axis would be too long"));
}

/* `axis` is one of the packed steps. The result is plain. */
static Tensor *repeat_steps(Context *ctx, Tensor *x, Repetition *job, int axis) {
    Shape shape = shape_of(x->ndim, x->shape);
    shape.sizes[axis] = start_of(job, job->length);
    SCOPED_TENSOR result = tensor_new(ctx, x->dtype, shape.ndim, shape.sizes);
    SCOPED_TENSOR source = result ? tensor_contiguous(ctx, x) : NULL;
    if (!source) return NULL;
    if (result->size == 0) return tensor_retain(result);
    job->from = source->data;
    job->to = result->data;
    job->run_bytes = result->strides[axis];
    job->runs = tensor_bytes(result) / job->run_bytes;
    job->runs_per_task = max_int(1, BYTES_PER_TASK / job->run_bytes);
    int64_t tasks = (job->runs + job->runs_per_task - 1) / job->runs_per_task;
    return parallel_run(ctx, tasks, result->size, repeat_task, job) ? tensor_retain(result) : NULL;
}

static Tensor *stretched_offsets(Context *ctx, const Tensor *batch, const Repetition *job) {
    Tensor *offsets = tensor_vector(ctx, DTYPE_INT64, batch->offsets->size);
    for (int64_t i = 0; offsets && i < offsets->size; i++) {
        ((int64_t *)(void *)offsets->data)[i] = start_of(job, batch_offsets(batch)[i]);
    }
    return offsets;
}

static Tensor *repeat_sequences(Context *ctx, Tensor *batch, Tensor *counts) {
    SCOPED_TENSOR numbers = tensor_arange(ctx, scalar_int(0), scalar_int(batch_count(batch)),
                                          scalar_int(1), DTYPE_INT64);
    SCOPED_TENSOR chosen = numbers ? tensor_repeat(ctx, numbers, counts, 0) : NULL;
    if (!chosen) return NULL;
    Index index = {.count = 1, .entries = {{.kind = INDEX_TENSOR, .tensor = chosen}}};
    return index_read(ctx, batch, &index);
}

static bool check_counts_kind(Context *ctx, const Tensor *x, const Tensor *counts, bool in_time) {
    if (in_time && tensor_is_batch(counts)) {
        return offsets_check_same(ctx, x->offsets, counts->offsets);
    }
    if (tensor_is_batch(counts)) return fail(ctx, "a batch of counts repeats axis 1 of a batch");
    return !in_time || counts->size == 1 ||
           fail(ctx, "repeating the steps of a batch needs one count, or a batch of counts");
}

Tensor *tensor_repeat(Context *ctx, Tensor *x, Tensor *counts, int axis) {
    bool is_batch = tensor_is_batch(x), in_time = is_batch && axis == 1;
    if (!check_counts_kind(ctx, x, counts, in_time)) return NULL;
    if (is_batch && axis == 0) return repeat_sequences(ctx, x, counts);
    Repetition job = {.length = x->shape[axis - is_batch]};
    SCOPED_TENSOR table = NULL;
    if (!read_counts(ctx, counts, &job, &table)) return NULL;
    SCOPED_TENSOR steps = repeat_steps(ctx, x, &job, axis - is_batch);
    if (!steps || !in_time) return steps ? batch_from_offsets(ctx, steps, x->offsets) : NULL;
    SCOPED_TENSOR offsets = stretched_offsets(ctx, x, &job);
    return offsets ? batch_from_offsets(ctx, steps, offsets) : NULL;
}
