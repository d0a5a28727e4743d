/* The distributions of whole numbers. */
#include "ops/random/numpy/normal.h"
#include "ops/random/numpy/variates.h"

#include <math.h>

/* ---- Poisson: a product of uniforms for a small mean, and else Hörmann's PTRS ---- */

static double poisson_by_product(NumpyStream *stream, double least) {
    int count = 0;
    for (double product = stream_unit(stream); product > least; count++)
        product *= stream_unit(stream);
    return count;
}

static double poisson_by_rejection(NumpyStream *stream, double mean) {
    double b = 0.931 + 2.53 * sqrt(mean), a = -0.059 + 0.02483 * b;
    for (;;) {
        double u = stream_unit(stream) - 0.5, v = stream_unit(stream), margin = 0.5 - fabs(u);
        double k = floor((2 * a / margin + b) * u + mean + 0.43);
        if (margin >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2)) return k;
        if (k < 0 || (margin < 0.013 && v > margin)) continue;
        double hat = (1.1239 + 1.1328 / (b - 3.4)) / (a / (margin * margin) + b);
        if (log(v * hat) <= -mean + k * log(mean) - lgamma_r(k + 1, &(int){0})) return k;
    }
}

void numpy_fill_poisson(NumpyStream *stream, double mean, int64_t count, double *out) {
    double least = mean < 10 ? exp(-mean) : 0;
    for (int64_t i = 0; i < count; i++) {
        out[i] = mean >= 10 ? poisson_by_rejection(stream, mean)
                 : mean > 0 ? poisson_by_product(stream, least)
                            : 0;
    }
}

/* ---- Binomial: inversion for a small mean, and else Kachitvichyanukul and Schmeiser's BTPE ----
 */

typedef struct {
    double n, p, q; /* p <= q */
    double chance_of_none, most;
    /* The hat is a triangle, two parallelograms and two tails, whose areas add up to `ends`. */
    double mode, left, right, height, left_rate, right_rate, ends[4];
    bool is_legacy;
} Binomial;

static double binomial_by_inversion(NumpyStream *stream, const Binomial *b) {
    for (;;) {
        double unit = stream_unit(stream), chance = b->chance_of_none;
        for (int k = 0; k <= b->most; k++) {
            if (unit <= chance) return k;
            unit -= chance;
            chance = (b->n - k) * b->p * chance / ((k + 1) * b->q);
        }
    }
}

static double tail_rate(double slope) {
    return slope * (1 + slope / 2);
}

static void shape_hat(Binomial *b) {
    double peak = b->n * b->p + b->p;
    b->mode = floor(peak);
    b->ends[0] = floor(2.195 * sqrt(b->n * b->p * b->q) - 4.6 * b->q) + 0.5;
    b->left = b->mode + 0.5 - b->ends[0];
    b->right = b->mode + 0.5 + b->ends[0];
    b->height = 0.134 + 20.5 / (15.3 + b->mode);
    b->left_rate = tail_rate((peak - b->left) / (peak - b->left * b->p));
    b->right_rate = tail_rate((b->right - peak) / (b->right * b->q));
    b->ends[1] = b->ends[0] * (1 + 2 * b->height);
    b->ends[2] = b->ends[1] + b->height / b->left_rate;
    b->ends[3] = b->ends[2] + b->height / b->right_rate;
}

/* The rest of Stirling's series. RandomState keeps a misprint in its first coefficient, and in the
 * sign of two terms below, which NumPy 2.5 has corrected for Generator. */
static double stirling_rest(const Binomial *b, double x) {
    double square = x * x;
    return ((b->is_legacy ? 13680 : 13860) -
            (462 - (132 - (99 - 140 / square) / square) / square) / square) /
           x / 166320;
}

static bool far_point_is_under(const Binomial *b, double k, double log_v) {
    double variance = b->n * b->p * b->q, gap = fabs(k - b->mode);
    double guess = -gap * gap / (2 * variance);
    double error = gap / variance * ((gap * (gap / 3 + 0.625) + 1.0 / 6) / variance + 0.5);
    if (fabs(log_v - guess) > error) return log_v < guess;
    double x = k + 1, f = b->mode + 1, z = b->n + 1 - b->mode, w = b->n - k + 1;
    return log_v <= (b->mode + 0.5) * log(f / x) + (b->n - b->mode + 0.5) * log(z / w) +
                        (k - b->mode) * log(w * b->p / (x * b->q)) + stirling_rest(b, f) +
                        stirling_rest(b, z) +
                        (b->is_legacy ? 1 : -1) * (stirling_rest(b, x) + stirling_rest(b, w));
}

/* Whether v is below the chance of k, over that of the mode. */
static bool point_is_under(const Binomial *b, double k, double v) {
    int64_t gap = (int64_t)fabs(k - b->mode);
    if (gap > 20 && (double)gap < b->n * b->p * b->q / 2 - 1)
        return far_point_is_under(b, k, log(v));
    double odds = b->p / b->q, ratio = 1, lower = fmin(k, b->mode);
    for (int64_t i = 1; i <= gap; i++) ratio *= odds * (b->n + 1) / (lower + (double)i) - odds;
    return v <= (k > b->mode ? ratio : 1 / ratio);
}

static double binomial_by_rejection(NumpyStream *stream, const Binomial *b) {
    for (;;) {
        double u = stream_unit(stream) * b->ends[3], v = stream_unit(stream), x;
        if (u <= b->ends[0]) return floor(b->mode + 0.5 - b->ends[0] * v + u);
        if (u <= b->ends[1]) {
            x = b->left + (u - b->ends[0]) / b->height;
            v = v * b->height + 1 - fabs(b->mode - x + 0.5) / b->ends[0];
        } else if (u <= b->ends[2]) {
            x = b->left + log(v) / b->left_rate;
            v = v * (u - b->ends[1]) * b->left_rate;
        } else {
            x = b->right - log(v) / b->right_rate;
            v = v * (u - b->ends[2]) * b->right_rate;
        }
        if (v <= 1 && x >= 0 && floor(x) <= b->n && point_is_under(b, floor(x), v)) return floor(x);
    }
}

void numpy_fill_binomial(NumpyStream *stream, double trials, double chance, int64_t count,
                         double *out) {
    Binomial b = {trials, fmin(chance, 1 - chance), .q = 1 - fmin(chance, 1 - chance)};
    double mean = b.n * b.p;
    b.is_legacy = stream->kind == STREAM_LEGACY;
    bool draws_nothing = !b.is_legacy && (trials == 0 || chance == 0);
    if (mean > 30) {
        shape_hat(&b);
    } else {
        b.chance_of_none = exp(b.n * log1p(-b.p));
        b.most = fmin(b.n, mean + 10 * sqrt(mean * b.q + 1));
    }
    for (int64_t i = 0; i < count; i++) {
        double k = draws_nothing ? 0
                   : mean > 30   ? binomial_by_rejection(stream, &b)
                                 : binomial_by_inversion(stream, &b);
        out[i] = chance <= 0.5 ? k : trials - k;
    }
}

/* ---- The others ---- */

/* The largest double that fits int64. */
#define LARGEST_WHOLE 0x1.fffffffffffffp62

double numpy_geometric(NumpyStream *stream, double chance) {
    if (chance < 1.0 / 3) {
        double waited = stream->kind == STREAM_LEGACY ? -log1p(-stream_unit(stream))
                                                      : numpy_exponential(stream);
        return fmin(ceil(waited / -log1p(-chance)), LARGEST_WHOLE);
    }
    int trials = 1;
    for (double unit = stream_unit(stream), last = chance, sum = chance; unit > sum && last > 0;
         trials++)
        sum += last *= 1 - chance;
    return trials;
}

/* Devroye's rejection from a Pareto variate. */
double numpy_zipf(NumpyStream *stream, double power) {
    if (power >= 1025) return 1;
    double excess = power - 1, ratio = pow(2, excess);
    bool is_legacy = stream->kind == STREAM_LEGACY;
    double least = is_legacy && excess > 1e-6 ? 0 : pow(0x1p63, -excess);
    for (;;) {
        double u = stream_unit(stream), v = stream_unit(stream);
        double k = floor(pow(u * least + (1 - u), -1 / excess));
        if (k > LARGEST_WHOLE || k < 1) continue;
        double step = pow(1 + 1 / k, excess);
        if (v * k * (step - 1) / (ratio - 1) <= step / ratio) return k;
    }
}
