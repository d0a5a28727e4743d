/* Draws over a list of categories, each with its own weight. */
#include "ops/random/random.h"

#include "ops/base/memory.h"
#include "ops/base/parallel.h"
#include "ops/fused/formula.h"
#include "ops/random/portable.h"
#include "ops/random/variates.h"

/* A row is what one call of fill_row makes: one position, or one number for each category. */
typedef struct Job {
    void (*fill_row)(const struct Job *job, int64_t row);
    int64_t categories, rows, rows_per_task;
    const double *weights;
    double trials;
    Draw draw;
    void *out;
} Job;

static const double *doubles(const Tensor *x) {
    return (const void *)x->data;
}

/* A contiguous float64 vector of finite numbers, none negative. */
static Tensor *read_weights(Context *ctx, const char *name, Tensor *given, double *sum) {
    if (given->ndim != 1 || given->size == 0 || dtype_is_complex(given->dtype)) {
        return fail_null(ctx, "%s must be a vector of real numbers, not %s of shape %s", name,
                         dtype_name(given->dtype), tensor_shape_text(given).text);
    }
    SCOPED_TENSOR cast = tensor_cast(ctx, given, DTYPE_FLOAT64);
    SCOPED_TENSOR weights = cast ? tensor_contiguous(ctx, cast) : NULL;
    *sum = 0;
    for (int64_t i = 0; weights && i < weights->size; i++) {
        double weight = doubles(weights)[i];
        *sum += weight;
        if (weight >= 0 && isfinite(weight)) continue;
        return fail_null(ctx, "%s[%lld] is %s, but must be finite and at least 0", name,
                         (long long)i, scalar_text(scalar_float(weight)).text);
    }
    return weights ? tensor_retain(weights) : NULL;
}

static Tensor *read_probabilities(Context *ctx, const char *name, Tensor *given) {
    double sum,
        epsilon = dtype_info[dtype_is_float(given->dtype) ? given->dtype : DTYPE_FLOAT64].epsilon;
    SCOPED_TENSOR weights = read_weights(ctx, name, given, &sum);
    if (!weights || fabs(sum - 1) <= sqrt(epsilon)) return weights ? tensor_retain(weights) : NULL;
    fail(ctx, "the probabilities must sum to 1, but %s sums to %s", name,
         scalar_text(scalar_float(sum)).text);
    hint(ctx, "divide by the sum: %s / sum(%s)", name, name);
    return NULL;
}

static void run_task(void *untyped, int64_t task, int worker) {
    (void)worker;
    const Job *job = untyped;
    int64_t stop = min_int((task + 1) * job->rows_per_task, job->rows);
    for (int64_t row = task * job->rows_per_task; row < stop; row++) job->fill_row(job, row);
}

static Tensor *run_job(Context *ctx, Job *job, DType dtype, Shape shape, bool adds_axis) {
    enum { TASK_ELEMENTS = 4096, VARIATE_COST = 32 };
    if (adds_axis && !shape_append(ctx, &shape, job->categories)) return NULL;
    SCOPED_TENSOR result = tensor_new(ctx, dtype, shape.ndim, shape.sizes);
    if (!result || !draw_next(ctx, &job->draw)) return NULL;
    ziggurats_prepare();
    int64_t width = adds_axis ? job->categories : 1;
    job->out = result->data;
    job->rows = result->size / width;
    job->rows_per_task = max_int(TASK_ELEMENTS / width, 1);
    int64_t tasks = (job->rows + job->rows_per_task - 1) / job->rows_per_task;
    bool done = parallel_run(ctx, tasks, result->size * VARIATE_COST, run_task, job);
    return done ? tensor_retain(result) : NULL;
}

/* ---- Positions, with replacement: a search of the running sums ---- */

static void pick_position(const Job *job, int64_t row) {
    BitSource source = source_at(job->draw, row);
    double point = source_unit(&source) * job->weights[job->categories - 1];
    int64_t first = 0;
    for (int64_t left = job->categories; left > 1; left -= left / 2) {
        first += job->weights[first + left / 2 - 1] <= point ? left / 2 : 0;
    }
    ((int64_t *)job->out)[row] = first;
}

static Tensor *with_replacement(Context *ctx, const Tensor *weights, const Shape *size) {
    SCOPED_MEMORY double *sums = memory_alloc(ctx, weights->size, sizeof *sums);
    if (!sums) return NULL;
    for (int64_t i = 0; i < weights->size; i++)
        sums[i] = (i ? sums[i - 1] : 0) + doubles(weights)[i];
    Job job = {pick_position, weights->size, .weights = sums};
    return run_job(ctx, &job, DTYPE_INT64, *size, false);
}

/* ---- Positions, without replacement: a tree of sums, from which each pick is removed. Node i is
 * the sum of nodes 2i and 2i + 1, and the weights are its last `count` nodes. ---- */

static int64_t take_from_tree(double *tree, int64_t count, double unit) {
    double point = unit * tree[1];
    int64_t node = 1;
    while (node < count) {
        node *= 2;
        if (point >= tree[node] && tree[node + 1] > 0) point -= tree[node++];
    }
    tree[node] = 0;
    for (int64_t up = node / 2; up > 0; up /= 2) tree[up] = tree[2 * up] + tree[2 * up + 1];
    return node - count;
}

static Tensor *without_replacement(Context *ctx, const Tensor *weights, const Shape *size) {
    int64_t count = weights->size, possible = 0;
    SCOPED_TENSOR result = tensor_new(ctx, DTYPE_INT64, size->ndim, size->sizes);
    SCOPED_MEMORY double *tree = result ? memory_alloc(ctx, 2 * count, sizeof *tree) : NULL;
    if (!tree) return NULL;
    for (int64_t i = 2 * count - 1; i > 0; i--) {
        tree[i] = i >= count ? doubles(weights)[i - count] : tree[2 * i] + tree[2 * i + 1];
        possible += i >= count && tree[i] > 0;
    }
    if (result->size > possible) {
        return fail_null(ctx,
                         "cannot take %lld items without replacement: only %lld have p above 0",
                         (long long)result->size, (long long)possible);
    }
    Draw draw;
    if (!draw_next(ctx, &draw)) return NULL;
    for (int64_t i = 0; i < result->size; i++) {
        if (!keep_going(ctx)) return NULL;
        BitSource source = source_at(draw, i);
        ((int64_t *)(void *)result->data)[i] = take_from_tree(tree, count, source_unit(&source));
    }
    return tensor_retain(result);
}

Tensor *random_weighted(Context *ctx, Tensor *probabilities, const Shape *size, bool replace) {
    SCOPED_TENSOR weights = read_probabilities(ctx, "p", probabilities);
    return weights ? (replace ? with_replacement : without_replacement)(ctx, weights, size) : NULL;
}

/* ---- Multinomial: each category takes a binomial share of the trials that are left ---- */

static void share_trials(const Job *job, int64_t row) {
    double left = job->trials;
    for (int64_t i = 0, at = row * job->categories; i < job->categories; i++, at++) {
        BitSource source = source_at(job->draw, at);
        double share = left > 0 ? binomial_variate(&source, left, job->weights[i]) : 0;
        ((int64_t *)job->out)[at] = (int64_t)share;
        left -= share;
    }
}

Tensor *random_multinomial(Context *ctx, int64_t trials, Tensor *probabilities, const Shape *size) {
    if (trials < 0 || (double)trials > LARGEST_COUNT) {
        return fail_null(ctx, "n must be from 0 to 1e15, not %lld", (long long)trials);
    }
    SCOPED_TENSOR weights = read_probabilities(ctx, "pvals", probabilities);
    SCOPED_MEMORY double *shares =
        weights ? memory_alloc(ctx, weights->size, sizeof *shares) : NULL;
    if (!shares) return NULL;
    double rest = 0;
    for (int64_t i = weights->size - 1; i >= 0; i--) {
        rest += doubles(weights)[i];
        shares[i] = rest > 0 ? doubles(weights)[i] / rest : 0;
    }
    Job job = {share_trials, weights->size, .weights = shares, .trials = (double)trials};
    return run_job(ctx, &job, DTYPE_INT64, *size, true);
}

/* ---- Dirichlet: gamma variates over their sum, through logarithms lest all underflow ---- */

static void share_unit(const Job *job, int64_t row) {
    int64_t count = job->categories;
    double *out = (double *)job->out + row * count, largest = -INFINITY, sum = 0;
    for (int64_t i = 0; i < count; i++) {
        BitSource source = source_at(job->draw, row * count + i);
        out[i] = log_standard_gamma(&source, job->weights[i]);
        largest = fmax(largest, out[i]);
    }
    for (int64_t i = 0; i < count; i++) sum += out[i] = portable_exp(out[i] - largest);
    for (int64_t i = 0; i < count; i++) out[i] /= sum;
}

Tensor *random_dirichlet(Context *ctx, Tensor *alpha, const Shape *size) {
    double sum;
    SCOPED_TENSOR weights = read_weights(ctx, "alpha", alpha, &sum);
    if (!weights) return NULL;
    if (sum == 0) return fail_null(ctx, "alpha needs an element above 0");
    Job job = {share_unit, weights->size, .weights = doubles(weights)};
    return run_job(ctx, &job, DTYPE_FLOAT64, *size, true);
}
