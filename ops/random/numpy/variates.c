/* Each distribution is one expression of a stream `s` and the parameters a, b and c. Its operations
 * are in the order that gives NumPy's roundings. */
#include "ops/random/numpy/variates.h"

#include "ops/random/numpy/normal.h"

#include <math.h>

static bool is_legacy(const NumpyStream *stream) {
    return stream->kind == STREAM_LEGACY;
}

/* Rejection from a power below 1 and an exponential above it. */
static double small_gamma(NumpyStream *s, double shape) {
    for (;;) {
        double unit = stream_unit(s), allowed = numpy_exponential(s);
        double tail = unit <= 1 - shape ? 0 : -log((1 - unit) / shape);
        double x = pow(unit <= 1 - shape ? unit : 1 - shape + shape * tail, 1 / shape);
        if (x <= allowed + tail) return x;
    }
}

/* Marsaglia and Tsang's cube of a normal. */
static double gamma_of(NumpyStream *s, double shape) {
    if (shape <= 1)
        return shape == 1 ? numpy_exponential(s) : shape == 0 ? 0 : small_gamma(s, shape);
    double middle = shape - 1.0 / 3, spread = 1 / sqrt(9 * middle);
    for (;;) {
        double x = numpy_normal(s), root = 1 + spread * x;
        if (root <= 0) continue;
        double cube = root * root * root, unit = stream_unit(s);
        if (unit < 1 - 0.0331 * (x * x) * (x * x) ||
            log(unit) < 0.5 * x * x + middle * (1 - cube + log(cube)))
            return middle * cube;
    }
}

/* Jöhnk's method, in logarithms where a power underflows. */
static double small_beta(NumpyStream *s, double a, double b) {
    for (;;) {
        double u = stream_unit(s), v = stream_unit(s), x = pow(u, 1 / a), y = pow(v, 1 / b);
        if (x + y > 1 || u + v == 0) continue;
        if (is_legacy(s) ? x + y > 0 : x > 0 && y > 0) return x / (x + y);
        return 1 / (1 + exp((log(v) * (a / b) - log(u)) / a));
    }
}

static double beta_of(NumpyStream *s, double a, double b) {
    if (a <= 1 && b <= 1) return small_beta(s, a, b);
    double first = gamma_of(s, a);
    return first / (first + gamma_of(s, b));
}

static double f_of(NumpyStream *s, double above, double below) {
    double numerator = 2 * gamma_of(s, above / 2) * below;
    return numerator / (2 * gamma_of(s, below / 2) * above);
}

static double t_of(NumpyStream *s, double freedom) {
    double numerator = sqrt(freedom / 2) * numpy_normal(s);
    return numerator / sqrt(gamma_of(s, freedom / 2));
}

static double cauchy_of(NumpyStream *s) {
    double numerator = numpy_normal(s);
    return numerator / numpy_normal(s);
}

static double open_unit(NumpyStream *s) {
    for (;;) {
        double unit = stream_unit(s);
        if (unit > 0) return unit;
    }
}

static double laplace_of(double u) {
    return u < 0.5 ? log(u + u) : -log(2 - u - u);
}

static double log_odds(double u) {
    return log(u / (1 - u));
}

static double exp_less_one(const NumpyStream *s, double x) {
    return is_legacy(s) ? exp(x) - 1 : expm1(x);
}

static double rayleigh_of(NumpyStream *s) {
    return sqrt(2 * (is_legacy(s) ? -log1p(-stream_unit(s)) : numpy_exponential(s)));
}

static double triangular_of(double u, double left, double mode, double right) {
    double base = right - left;
    if (u <= (mode - left) / base) return left + sqrt(u * ((mode - left) * base));
    return right - sqrt((1 - u) * ((right - mode) * base));
}

/* Michael, Schucany and Haas's choice between two roots. */
static double wald_of(NumpyStream *s, double mean, double scale) {
    double normal = numpy_normal(s), y = mean * normal * normal;
    double x = is_legacy(s) ? mean + mean / (2 * scale) * (y - sqrt(4 * scale * y + y * y))
                            : mean * (1 - 2 / (1 + sqrt(1 + 4 * scale / y)));
    return stream_unit(s) <= mean / (mean + x) ? x : mean * mean / x;
}

static double poisson_of(NumpyStream *s, double mean) {
    double count;
    numpy_fill_poisson(s, mean, 1, &count);
    return count;
}

static void fill_unit(NumpyStream *s, const double *p, int64_t count, double *out) {
    (void)p;
    stream_fill_units(s, count, out);
}

static void fill_uniform(NumpyStream *s, const double *p, int64_t count, double *restrict out) {
    stream_fill_units(s, count, out);
    for (int64_t i = 0; i < count; i++) out[i] = p[0] + (p[1] - p[0]) * out[i];
}

static void fill_poisson(NumpyStream *s, const double *p, int64_t count, double *out) {
    numpy_fill_poisson(s, p[0], count, out);
}

static void fill_binomial(NumpyStream *s, const double *p, int64_t count, double *out) {
    numpy_fill_binomial(s, p[0], p[1], count, out);
}

static void fill_standard_normal(NumpyStream *s, const double *p, int64_t count, double *out) {
    (void)p;
    numpy_fill_normals(s, count, out);
}

static void fill_normal(NumpyStream *s, const double *p, int64_t count, double *out) {
    const double mean = p[0], deviation = p[1];
    numpy_fill_normals(s, count, out);
    for (int64_t i = 0; i < count; i++) out[i] = mean + deviation * out[i];
}

#define FILL(name, expression)                                                                     \
    static void fill_##name(NumpyStream *restrict s, const double *p, int64_t count,               \
                            double *restrict out) {                                                \
        __attribute__((unused)) double a = p[0], b = p[1], c = p[2];                               \
        for (int64_t i = 0; i < count; i++) out[i] = (expression);                                 \
    }

FILL(lognormal, exp(a + b * numpy_normal(s)))
FILL(standard_exponential, numpy_exponential(s))
FILL(exponential, numpy_exponential(s) * a)
FILL(standard_gamma, gamma_of(s, a))
FILL(gamma, gamma_of(s, a) * b)
FILL(beta, beta_of(s, a, b))
FILL(chisquare, 2 * gamma_of(s, a / 2))
FILL(f, f_of(s, a, b))
FILL(standard_t, t_of(s, a))
FILL(standard_cauchy, cauchy_of(s))
FILL(laplace, a + (b * laplace_of(open_unit(s))))
FILL(logistic, a + (b * log_odds(open_unit(s))))
FILL(gumbel, a - (b * log(-log(1 - open_unit(s)))))
FILL(rayleigh, rayleigh_of(s) * a)
FILL(weibull, a == 0 ? 0 : pow(numpy_exponential(s), 1 / a))
FILL(pareto, exp_less_one(s, numpy_exponential(s) / a))
FILL(power, pow(-exp_less_one(s, -numpy_exponential(s)), 1 / a))
FILL(triangular, triangular_of(stream_unit(s), a, b, c))
FILL(wald, wald_of(s, a, b))
FILL(negative_binomial, poisson_of(s, (1 - b) / b * gamma_of(s, a)))
FILL(geometric, numpy_geometric(s, a))
FILL(zipf, numpy_zipf(s, a))

NumpyFill *const numpy_fills[DISTRIBUTION_COUNT] = {
    [RANDOM_UNIT] = fill_unit,
    [RANDOM_UNIFORM] = fill_uniform,
    [RANDOM_STANDARD_NORMAL] = fill_standard_normal,
    [RANDOM_NORMAL] = fill_normal,
    [RANDOM_LOGNORMAL] = fill_lognormal,
    [RANDOM_STANDARD_EXPONENTIAL] = fill_standard_exponential,
    [RANDOM_EXPONENTIAL] = fill_exponential,
    [RANDOM_STANDARD_GAMMA] = fill_standard_gamma,
    [RANDOM_GAMMA] = fill_gamma,
    [RANDOM_BETA] = fill_beta,
    [RANDOM_CHISQUARE] = fill_chisquare,
    [RANDOM_F] = fill_f,
    [RANDOM_STANDARD_T] = fill_standard_t,
    [RANDOM_STANDARD_CAUCHY] = fill_standard_cauchy,
    [RANDOM_LAPLACE] = fill_laplace,
    [RANDOM_LOGISTIC] = fill_logistic,
    [RANDOM_GUMBEL] = fill_gumbel,
    [RANDOM_RAYLEIGH] = fill_rayleigh,
    [RANDOM_WEIBULL] = fill_weibull,
    [RANDOM_PARETO] = fill_pareto,
    [RANDOM_POWER] = fill_power,
    [RANDOM_TRIANGULAR] = fill_triangular,
    [RANDOM_WALD] = fill_wald,
    [RANDOM_POISSON] = fill_poisson,
    [RANDOM_BINOMIAL] = fill_binomial,
    [RANDOM_NEGATIVE_BINOMIAL] = fill_negative_binomial,
    [RANDOM_GEOMETRIC] = fill_geometric,
    [RANDOM_ZIPF] = fill_zipf,
};
