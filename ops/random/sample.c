/* Filling a tensor with independent variates, a block at a time, on all threads. */
#include "ops/random/random.h"

#include "ops/base/parallel.h"
#include "ops/fused/formula.h"
#include "ops/random/parameters.h"
#include "ops/random/ziggurat.h"

enum { TASK_ELEMENTS = 16 * SOURCE_BLOCK };

/* How many elementwise operations a variate costs, for deciding on threads. */
enum { VARIATE_COST = 8 };

typedef struct Job {
    void (*fill_block)(const struct Job *job, int64_t start, int64_t count);
    const Parameters *parameters;
    const Distribution *distribution;
    bool endpoint;
    Draw draw;
    Tensor *result;
} Job;

static void run_task(void *untyped, int64_t task, int worker) {
    (void)worker;
    const Job *job = untyped;
    int64_t stop = min_int((task + 1) * TASK_ELEMENTS, job->result->size);
    for (int64_t start = task * TASK_ELEMENTS; start < stop; start += SOURCE_BLOCK) {
        job->fill_block(job, start, min_int(SOURCE_BLOCK, stop - start));
    }
}

static Tensor *run_job(Context *ctx, Job *job, DType dtype) {
    const Shape *shape = &job->parameters->shape;
    SCOPED_TENSOR result = tensor_new(ctx, dtype, shape->ndim, shape->sizes);
    if (!result || !draw_next(ctx, &job->draw)) return NULL;
    job->result = result;
    int64_t tasks = (result->size + TASK_ELEMENTS - 1) / TASK_ELEMENTS;
    bool done = parallel_run(ctx, tasks, result->size * VARIATE_COST, run_task, job);
    return done ? tensor_retain(result) : NULL;
}

/* ---- Distributions with real parameters ---- */

static void fill_variates(const Job *job, int64_t start, int64_t count) {
    static const double absent = 0;
    SampleBlock block = {job->draw,
                         start,
                         count,
                         {&absent, &absent, &absent},
                         .out = job->result->data + start * dtype_size(job->result->dtype)};
    for (int k = 0; k < job->parameters->count; k++) {
        const Tensor *item = job->parameters->items[k];
        block.steps[k] = item->size != 1;
        block.values[k] = (const double *)(void *)item->data + start * block.steps[k];
    }
    job->distribution->fill(&block);
}

Tensor *random_sample(Context *ctx, DistributionId id, Tensor *const *parameters,
                      const Shape *size) {
    const Distribution *distribution = &distributions[id];
    SCOPED_PARAMETERS read = {0};
    if (!parameters_read(ctx, distribution, parameters, size, &read)) return NULL;
    ziggurats_prepare();
    Job job = {fill_variates, &read, .distribution = distribution};
    return run_job(ctx, &job, distribution->dtype);
}

/* ---- Integers ---- */

static void fill_integers(const Job *job, int64_t start, int64_t count) {
    uint64_t words[SOURCE_BLOCK];
    uint64_t *out = (uint64_t *)(void *)job->result->data + start;
    int64_t run = distinct_count(job->parameters) > 1 ? 1 : count; /* Of equal bounds. */
    draw_first_words(job->draw, start, count, words);
    for (int64_t first = 0; first < count; first += run) {
        uint64_t least = whole_bound(job->parameters, 0, start + first);
        uint64_t most = whole_bound(job->parameters, 1, start + first) - !job->endpoint - least;
        for (int64_t i = first; i < first + run; i++) {
            out[i] = least + draw_up_to(&job->draw, start + i, words[i], most);
        }
    }
}

Tensor *random_integers(Context *ctx, Tensor *low, Tensor *high, bool endpoint, const Shape *size,
                        DType dtype) {
    SCOPED_PARAMETERS bounds = {0};
    if (!bounds_read(ctx, low, high, endpoint, size, dtype, &bounds)) return NULL;
    Job job = {fill_integers, &bounds, .endpoint = endpoint};
    SCOPED_TENSOR wide = run_job(ctx, &job, dtype == DTYPE_UINT64 ? dtype : DTYPE_INT64);
    return wide ? tensor_cast(ctx, wide, dtype) : NULL;
}
