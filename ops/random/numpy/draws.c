#include "ops/random/numpy/draws.h"

#include "ops/base/parallel.h"
#include "ops/fused/formula.h"
#include "ops/random/numpy/normal.h"
#include "ops/random/numpy/variates.h"
#include "ops/random/parameters.h"

#include <math.h>
#include <string.h>

enum { BLOCK = 2048 };

bool numpy_draw_one(Context *ctx, NumpyStream *stream, DistributionId id, const double *parameters,
                    Scalar *result) {
    if (!parameters_check(ctx, &distributions[id], parameters)) return false;
    numpy_layers_prepare();
    double variate;
    numpy_fills[id](stream, parameters, 1, &variate);
    bool is_count = distributions[id].dtype == DTYPE_INT64;
    *result = is_count ? scalar_int((int64_t)variate) : scalar_float(variate);
    return true;
}

static void fill_block(NumpyStream *stream, DistributionId id, const Parameters *parameters,
                       int64_t start, int64_t count, double *out) {
    int64_t run = distinct_count(parameters) > 1 ? 1 : count; /* Of equal parameters. */
    for (int64_t i = 0; i < count; i += run) {
        double values[MAX_RANDOM_PARAMETERS] = {0};
        parameters_at(parameters, start + i, values);
        numpy_fills[id](stream, values, run, out + i);
    }
    if (distributions[id].dtype != DTYPE_INT64) return;
    for (int64_t i = 0; i < count; i++) memcpy(out + i, &(int64_t){(int64_t)out[i]}, sizeof *out);
}

/* ---- Draws that take one word each, which a thread can start anywhere among ---- */

enum { TASK = 8 * BLOCK };

typedef struct {
    const NumpyStream *stream;
    DistributionId id;
    const Parameters *parameters;
    Tensor *result;
} SharedDraw;

/* The state so many words on. Two steps make one step of another factor and increment. */
static PcgWord state_after(const NumpyStream *stream, int64_t words) {
    PcgWord state = stream->state, factor = PCG_FACTOR, increment = stream->increment;
    for (; words; words >>= 1, increment *= factor + 1, factor *= factor) {
        if (words & 1) state = state * factor + increment;
    }
    return state;
}

static void draw_task(void *job, int64_t task, __attribute__((unused)) int worker) {
    const SharedDraw *draw = job;
    NumpyStream own = *draw->stream;
    own.state = state_after(&own, task * TASK);
    fill_block(&own, draw->id, draw->parameters, task * TASK,
               min_int(TASK, draw->result->size - task * TASK),
               (double *)(void *)draw->result->data + task * TASK);
}

static bool draw_on_threads(Context *ctx, NumpyStream *stream, SharedDraw draw) {
    const int64_t size = draw.result->size;
    if (!parallel_run_apart(ctx, (size + TASK - 1) / TASK, size, draw_task, &draw)) return false;
    stream->state = state_after(stream, size);
    return true;
}

/* ---- Tensors of draws ---- */

Tensor *numpy_draw(Context *ctx, NumpyStream *stream, DistributionId id, Tensor *const *parameters,
                   const Shape *size) {
    SCOPED_PARAMETERS read = {0};
    if (!parameters_read(ctx, &distributions[id], parameters, size, &read)) return NULL;
    SCOPED_TENSOR result =
        tensor_new(ctx, distributions[id].dtype, read.shape.ndim, read.shape.sizes);
    if (!result) return NULL;
    if (stream->kind == STREAM_PCG64 && result->size > TASK &&
        (id == RANDOM_UNIT || id == RANDOM_UNIFORM)) {
        bool drawn = draw_on_threads(ctx, stream, (SharedDraw){stream, id, &read, result});
        return drawn ? tensor_retain(result) : NULL;
    }
    numpy_layers_prepare();
    for (int64_t start = 0; start < result->size; start += BLOCK) {
        if (!keep_going(ctx)) return NULL;
        fill_block(stream, id, &read, start, min_int(BLOCK, result->size - start),
                   (double *)(void *)result->data + start);
    }
    return tensor_retain(result);
}

Tensor *numpy_draw_float32(Context *ctx, NumpyStream *stream, DistributionId id,
                           const Shape *size) {
    SCOPED_TENSOR result = tensor_new(ctx, DTYPE_FLOAT32, size->ndim, size->sizes);
    if (!result) return NULL;
    numpy_layers_prepare();
    float *out = (float *)(void *)result->data;
    for (int64_t i = 0; i < result->size; i++) {
        if (i % BLOCK == 0 && !keep_going(ctx)) return NULL;
        out[i] = id == RANDOM_UNIT              ? stream_unit_float32(stream)
                 : id == RANDOM_STANDARD_NORMAL ? numpy_normal_float32(stream)
                                                : numpy_exponential_float32(stream);
    }
    return tensor_retain(result);
}

static bool check_chances(Context *ctx, const double *chances, int64_t count) {
    double sum = 0;
    for (int64_t i = 0; i < count; i++) {
        if (!(chances[i] >= 0 && chances[i] <= 1) || sum > 1 + 1e-12)
            return fail(ctx, "pvals must be from 0 to 1, and sum to at most 1");
        sum += chances[i];
    }
    return true;
}

/* Each category takes a binomial share of the trials that are left. */
static void share_trials(NumpyStream *stream, int64_t left, const double *chances, int64_t count,
                         int64_t *out) {
    double rest = 1;
    for (int64_t i = 0; i < count - 1 && left > 0; rest -= chances[i++]) {
        double share = 0, chance = fmin(chances[i] / rest, 1);
        numpy_fill_binomial(stream, (double)left, chances[i] > 0 ? fabs(chance) : 0, 1, &share);
        left -= out[i] = (int64_t)share;
    }
    out[count - 1] = left;
}

Tensor *numpy_multinomial(Context *ctx, NumpyStream *stream, int64_t trials, Tensor *chances,
                          const Shape *size) {
    double binomial[MAX_RANDOM_PARAMETERS] = {(double)trials};
    if (!parameters_check(ctx, &distributions[RANDOM_BINOMIAL], binomial)) return NULL;
    if (chances->ndim != 1 || chances->size == 0)
        return fail_null(ctx, "pvals must be a vector, not of shape %s",
                         tensor_shape_text(chances).text);
    SCOPED_TENSOR cast = tensor_cast(ctx, chances, DTYPE_FLOAT64);
    SCOPED_TENSOR vector = cast ? tensor_contiguous(ctx, cast) : NULL;
    const double *p = vector ? (const double *)(void *)vector->data : NULL;
    Shape shape = *size;
    if (!p || !check_chances(ctx, p, vector->size) || !shape_append(ctx, &shape, vector->size))
        return NULL;
    SCOPED_TENSOR result = tensor_zeros(ctx, DTYPE_INT64, shape.ndim, shape.sizes);
    for (int64_t at = 0; result && at < result->size; at += vector->size) {
        if (!keep_going(ctx)) return NULL;
        share_trials(stream, trials, p, vector->size, (int64_t *)(void *)result->data + at);
    }
    return result ? tensor_retain(result) : NULL;
}
