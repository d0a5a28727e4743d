/* Filling a tensor with independent variates, a block at a time, on all threads. */
#include "ops/random/random.h"

#include "ops/base/parallel.h"
#include "ops/fused/formula.h"
#include "ops/random/ziggurat.h"
#include "ops/view.h"

enum { TASK_ELEMENTS = 16 * SOURCE_BLOCK };

/* How many elementwise operations a variate costs, for deciding on threads. */
enum { VARIATE_COST = 8 };

/* Each parameter is one element, or contiguous with one for each element of the result. */
typedef struct {
    Shape shape;
    int count;
    Tensor *items[MAX_RANDOM_PARAMETERS];
} Parameters;

static void parameters_release(Parameters *parameters) {
    for (int k = 0; k < parameters->count; k++) tensor_release(parameters->items[k]);
}

#define SCOPED_PARAMETERS __attribute__((cleanup(parameters_release))) Parameters

static bool find_shape(Context *ctx, int count, Tensor *const *given, const Shape *size,
                       Shape *shape) {
    shape->ndim = 0;
    for (int k = 0; k < count; k++) {
        Shape own = tensor_shape(given[k]);
        if (!shape_broadcast(ctx, shape, &own, shape)) return false;
    }
    if (!size) return true;
    int64_t elements;
    Shape both;
    if (!shape_count(ctx, size->ndim, size->sizes, &elements)) return false;
    if (!shape_broadcast(ctx, shape, size, &both) || !shape_equal(&both, size)) {
        return fail(ctx, "parameters of shape %s do not broadcast to size %s",
                    shape_text(shape->ndim, shape->sizes).text,
                    shape_text(size->ndim, size->sizes).text);
    }
    *shape = *size;
    return true;
}

static Tensor *spread(Context *ctx, Tensor *x, const Shape *shape) {
    if (x->size == 1) return tensor_retain(x);
    SCOPED_TENSOR wide = tensor_broadcast(ctx, x, shape->ndim, shape->sizes);
    return wide ? tensor_contiguous(ctx, wide) : NULL;
}

/* Takes the parameters in `dtype`, or in their own for DTYPE_NONE. */
static bool read_parameters(Context *ctx, int count, Tensor *const *given, const Shape *size,
                            DType dtype, Parameters *parameters) {
    if (!find_shape(ctx, count, given, size, &parameters->shape)) return false;
    for (int k = 0; k < count; k++) {
        if (dtype_is_complex(given[k]->dtype)) return fail(ctx, "a parameter cannot be complex");
        SCOPED_TENSOR cast =
            tensor_cast(ctx, given[k], dtype == DTYPE_NONE ? given[k]->dtype : dtype);
        parameters->items[k] = cast ? spread(ctx, cast, &parameters->shape) : NULL;
        if (!parameters->items[parameters->count++]) return false;
    }
    return true;
}

/* How many sets of parameters there are to check. */
static int64_t distinct_count(const Parameters *parameters) {
    int64_t count = 1;
    for (int k = 0; k < parameters->count; k++) {
        if (parameters->items[k]->size != 1) count = parameters->items[k]->size;
    }
    return count;
}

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

static bool check_parameter(Context *ctx, ParameterRule parameter, double value) {
    const Domain *domain = parameter.domain;
    if (!domain || (value >= domain->least && value <= domain->most &&
                    (!domain->whole || value == (double)(int64_t)value))) {
        return true;
    }
    return fail(ctx, "%s must be %s, not %s", parameter.name, domain->words,
                scalar_text(scalar_float(value)).text);
}

static bool check_parameters(Context *ctx, const Distribution *distribution,
                             const Parameters *parameters) {
    for (int64_t i = 0, count = distinct_count(parameters); i < count; i++) {
        double values[MAX_RANDOM_PARAMETERS];
        if (!keep_going(ctx)) return false;
        for (int k = 0; k < parameters->count; k++) {
            const Tensor *item = parameters->items[k];
            values[k] = ((const double *)(void *)item->data)[item->size == 1 ? 0 : i];
            if (!check_parameter(ctx, distribution->parameters[k], values[k])) return false;
        }
        if (distribution->allows && !distribution->allows(values)) {
            return fail(ctx, "%s", distribution->rule);
        }
    }
    return true;
}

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
    if (!read_parameters(ctx, distribution->parameter_count, parameters, size, DTYPE_FLOAT64,
                         &read) ||
        !check_parameters(ctx, distribution, &read)) {
        return NULL;
    }
    ziggurats_prepare();
    Job job = {fill_variates, &read, .distribution = distribution};
    return run_job(ctx, &job, distribution->dtype);
}

/* ---- Integers ---- */

static Scalar bound_at(const Parameters *bounds, int which, int64_t position) {
    const Tensor *bound = bounds->items[which];
    position = bound->size == 1 ? 0 : position;
    return scalar_load(bound->dtype, bound->data + position * dtype_size(bound->dtype));
}

static __int128 whole_bound(const Parameters *bounds, int which, int64_t position) {
    Scalar bound = bound_at(bounds, which, position);
    return dtype_kind(bound.dtype) == KIND_UNSIGNED ? (__int128)bound.natural : bound.integer;
}

static bool check_bounds(Context *ctx, const Parameters *bounds, bool endpoint, DType dtype) {
    for (int64_t i = 0, count = distinct_count(bounds); i < count; i++) {
        __int128 least = whole_bound(bounds, 0, i), most = whole_bound(bounds, 1, i) - !endpoint;
        if (least <= most && least >= dtype_info[dtype].min && most <= dtype_info[dtype].max)
            continue;
        ScalarText low = scalar_text(bound_at(bounds, 0, i));
        ScalarText high = scalar_text(bound_at(bounds, 1, i));
        if (least <= most) {
            return fail(ctx, "the integers from %s to %s do not fit %s", low.text, high.text,
                        dtype_name(dtype));
        }
        return fail(ctx, "there is no integer from %s up to %s%s", low.text, high.text,
                    endpoint ? "" : ", which is left out");
    }
    return true;
}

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

/* A float will do as a bound if it is whole, as 1e6 is. */
static Tensor *whole_numbers(Context *ctx, Tensor *x) {
    return dtype_is_inexact(x->dtype) ? tensor_cast_exact(ctx, x, DTYPE_INT64) : tensor_retain(x);
}

Tensor *random_integers(Context *ctx, Tensor *low, Tensor *high, bool endpoint, const Shape *size,
                        DType dtype) {
    if (dtype_is_inexact(dtype)) {
        return fail_null(ctx, "random integers need an integer dtype, not %s", dtype_name(dtype));
    }
    SCOPED_TENSOR first = whole_numbers(ctx, low);
    SCOPED_TENSOR last = first ? whole_numbers(ctx, high) : NULL;
    SCOPED_PARAMETERS bounds = {0};
    if (!last || !read_parameters(ctx, 2, (Tensor *[]){first, last}, size, DTYPE_NONE, &bounds)) {
        return NULL;
    }
    int64_t count;
    if (!shape_count(ctx, bounds.shape.ndim, bounds.shape.sizes, &count)) return NULL;
    if (count > 0 && !check_bounds(ctx, &bounds, endpoint, dtype)) return NULL;
    Job job = {fill_integers, &bounds, .endpoint = endpoint};
    SCOPED_TENSOR wide = run_job(ctx, &job, dtype == DTYPE_UINT64 ? dtype : DTYPE_INT64);
    return wide ? tensor_cast(ctx, wide, dtype) : NULL;
}
