#include "ops/random/variates.h"

#include "ops/random/portable.h"

/* ---- Continuous ---- */

/* Marsaglia and Tsang's method: the cube of a shifted normal, with a cheap test first. */
static double gamma_of_large_shape(BitSource *source, double shape) {
    double d = shape - 1.0 / 3, c = 1 / sqrt(9 * d);
    for (;;) {
        double x = standard_normal(source), root = 1 + c * x;
        if (root <= 0) continue;
        double v = root * root * root, u = source_open_unit(source);
        if (u < 1 - 0.0331 * (x * x) * (x * x)) return d * v;
        if (portable_log(u) < 0.5 * x * x + d * (1 - v + portable_log(v))) return d * v;
    }
}

double standard_gamma(BitSource *source, double shape) {
    if (shape >= 1) return gamma_of_large_shape(source, shape);
    double boosted = gamma_of_large_shape(source, shape + 1);
    return boosted * portable_exp(-standard_exponential(source) / shape);
}

double log_standard_gamma(BitSource *source, double shape) {
    if (shape >= 1) return portable_log(gamma_of_large_shape(source, shape));
    double boosted = portable_log(gamma_of_large_shape(source, shape + 1));
    return boosted - standard_exponential(source) / shape;
}

double beta_variate(BitSource *source, double a, double b) {
    if (a >= 1 || b >= 1) {
        double x = standard_gamma(source, a);
        return x / (x + standard_gamma(source, b));
    }
    double log_x = log_standard_gamma(source, a);
    return 1 / (1 + portable_exp(log_standard_gamma(source, b) - log_x));
}

double triangular_variate(BitSource *source, double left, double mode, double right) {
    double u = source_unit(source), width = right - left;
    if (u * width < mode - left) return left + sqrt(u * width * (mode - left));
    return right - sqrt((1 - u) * width * (right - mode));
}

/* Michael, Schucany and Haas's method, with the smaller root in a form that does not cancel. */
double wald_variate(BitSource *source, double mean, double scale) {
    double z = standard_normal(source), y = mean * z * z / (2 * scale);
    double ratio = 1 + y + sqrt(y * (y + 2));
    return source_unit(source) * (1 + ratio) <= ratio ? mean / ratio : mean * ratio;
}

/* ---- Counts. Small means walk up the probabilities; large ones use Hörmann's transformed
 * rejection, which takes constant time. ---- */

#define LARGE_MEAN 10

/* The logarithm of the Poisson probability of k, in a form that stays accurate for large k. */
static double log_poisson(double k, double mean) {
    if (k < 16) {
        double factorial = 1;
        for (int i = 2; i <= k; i++) factorial *= i;
        return k * portable_log(mean) - mean - portable_log(factorial);
    }
    double stirling = (1.0 / 12 - (1.0 / 360 - 1 / (1260 * k * k)) / (k * k)) / k;
    return k * portable_log1p((mean - k) / k) + (k - mean) - 0.5 * portable_log(2 * M_PI * k) -
           stirling;
}

/* Walks from P(0) = first by P(k) = P(k - 1) * (a / k - b). Rounding may leave a sliver of
 * probability unclaimed, and a point in it is drawn again. */
static double walk_up(BitSource *source, double first, double a, double b, double most) {
    for (;;) {
        double u = source_unit(source), probability = first;
        for (int k = 0; k <= most && probability > 0; k++) {
            if (u < probability) return k;
            u -= probability;
            probability *= a / (k + 1) - b;
        }
    }
}

double poisson_variate(BitSource *source, double mean) {
    if (mean < LARGE_MEAN) return walk_up(source, portable_exp(-mean), mean, 0, INFINITY);
    double b = 0.931 + 2.53 * sqrt(mean), a = -0.059 + 0.02483 * b;
    for (;;) {
        double u = source_open_unit(source) - 0.5, v = source_open_unit(source);
        double edge = 0.5 - fabs(u), k = floor((2 * a / edge + b) * u + mean + 0.43);
        if (edge >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2)) return k;
        if (k < 0 || (edge < 0.013 && v > edge)) continue;
        double hat = (1.1239 + 1.1328 / (b - 3.4)) / (a / (edge * edge) + b);
        if (portable_log(v * hat) <= log_poisson(k, mean)) return k;
    }
}

/* Up to a constant: successes and failures are two Poisson counts with a given sum. */
static double log_binomial(double k, double n, double p) {
    return log_poisson(k, n * p) + log_poisson(n - k, n - n * p);
}

static double binomial_of_large_mean(BitSource *source, double n, double p) {
    double spread = sqrt(n * p * (1 - p));
    double b = 1.15 + 2.53 * spread, a = -0.0873 + 0.0248 * b + 0.01 * p;
    for (;;) {
        double u = source_open_unit(source) - 0.5, v = source_open_unit(source);
        double edge = 0.5 - fabs(u), k = floor((2 * a / edge + b) * u + n * p + 0.5);
        if (k < 0 || k > n) continue;
        if (edge >= 0.07 && v <= 0.92 - 4.2 / b) return k;
        double hat = (2.83 + 5.1 / b) * spread / (a / (edge * edge) + b);
        double mode = floor((n + 1) * p);
        if (portable_log(v * hat) <= log_binomial(k, n, p) - log_binomial(mode, n, p)) return k;
    }
}

double binomial_variate(BitSource *source, double trials, double chance) {
    if (chance > 0.5) return trials - binomial_variate(source, trials, 1 - chance);
    if (trials * chance >= LARGE_MEAN) return binomial_of_large_mean(source, trials, chance);
    if (trials == 1) return source_unit(source) < chance;
    double odds = chance / (1 - chance), none = portable_exp(trials * portable_log1p(-chance));
    return walk_up(source, none, (trials + 1) * odds, odds, trials);
}

/* Devroye's rejection from a Pareto variate, which is cut off where int64 ends. */
double zipf_variate(BitSource *source, double exponent) {
    double power = exponent - 1;
    double mass = -portable_expm1(-power * 63 * M_LN2), bound = -portable_expm1(-power * M_LN2);
    for (;;) {
        double x = floor(portable_exp(-portable_log1p(-mass * source_unit(source)) / power));
        double step = -portable_expm1(-power * portable_log1p(1 / x));
        if (source_unit(source) * x * step <= bound && x < 0x1p63) return x;
    }
}
