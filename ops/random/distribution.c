/* Each distribution is one expression of a source `s` and the parameters a, b and c. C leaves the
 * order of operands open, so a variate that draws twice gets a function that fixes it. */
#include "ops/random/distribution.h"

#include "ops/random/portable.h"
#include "ops/random/variates.h"

#include <float.h>

static double chisquare_over_freedom(BitSource *source, double freedom) {
    return 2 * standard_gamma(source, freedom / 2) / freedom;
}

static double f_variate(BitSource *source, double above, double below) {
    double numerator = chisquare_over_freedom(source, above);
    return numerator / chisquare_over_freedom(source, below);
}

static double t_variate(BitSource *source, double freedom) {
    double numerator = standard_normal(source);
    return numerator / sqrt(chisquare_over_freedom(source, freedom));
}

static double cauchy_variate(BitSource *source) {
    double numerator = standard_normal(source);
    return numerator / standard_normal(source);
}

static double laplace_variate(BitSource *source) {
    double u = source_open_unit(source);
    return u < 0.5 ? portable_log(2 * u) : -portable_log(2 - 2 * u);
}

static double logistic_variate(BitSource *source) {
    double u = source_open_unit(source);
    return portable_log(u / (1 - u));
}

static int64_t geometric_variate(BitSource *source, double chance) {
    double trials = ceil(standard_exponential(source) / -portable_log1p(-chance));
    return trials < 0x1p63 ? max_int((int64_t)trials, 1) : INT64_MAX;
}

#define SAMPLER(name, Element, expression)                                                         \
    static void fill_##name(const SampleBlock *shared) {                                           \
        SampleBlock block = *shared;                                                               \
        uint64_t words[SOURCE_BLOCK];                                                              \
        draw_first_words(block.draw, block.start, block.count, words);                             \
        for (int64_t i = 0; i < block.count; i++) {                                                \
            BitSource source = source_of(block.draw, block.start + i, words[i]), *s = &source;     \
            __attribute__((unused)) double a = block.values[0][i * block.steps[0]],                \
                                           b = block.values[1][i * block.steps[1]],                \
                                           c = block.values[2][i * block.steps[2]];                \
            ((Element *)block.out)[i] = (Element)(expression);                                     \
        }                                                                                          \
    }

SAMPLER(unit, double, source_unit(s))
SAMPLER(unit_float32, float, (float)(int32_t)(source_word(s) >> 40) * 0x1p-24F)
SAMPLER(uniform, double, a + (b - a) * source_unit(s))
SAMPLER(standard_normal, double, standard_normal(s))
SAMPLER(normal, double, a + (b * standard_normal(s)))
SAMPLER(lognormal, double, portable_exp(a + b * standard_normal(s)))
SAMPLER(standard_exponential, double, standard_exponential(s))
SAMPLER(exponential, double, standard_exponential(s) * a)
SAMPLER(standard_gamma, double, standard_gamma(s, a))
SAMPLER(gamma, double, standard_gamma(s, a) * b)
SAMPLER(beta, double, beta_variate(s, a, b))
SAMPLER(chisquare, double, 2 * standard_gamma(s, a / 2))
SAMPLER(f, double, f_variate(s, a, b))
SAMPLER(standard_t, double, t_variate(s, a))
SAMPLER(standard_cauchy, double, cauchy_variate(s))
SAMPLER(laplace, double, a + (b * laplace_variate(s)))
SAMPLER(logistic, double, a + (b * logistic_variate(s)))
SAMPLER(gumbel, double, a - (b * portable_log(standard_exponential(s))))
SAMPLER(rayleigh, double, sqrt(2 * standard_exponential(s)) * a)
SAMPLER(weibull, double, a == 0 ? 0 : portable_exp(portable_log(standard_exponential(s)) / a))
SAMPLER(pareto, double, portable_expm1(standard_exponential(s) / a))
SAMPLER(power, double, portable_exp(-standard_exponential(s) / a))
SAMPLER(triangular, double, triangular_variate(s, a, b, c))
SAMPLER(wald, double, wald_variate(s, a, b))
SAMPLER(poisson, int64_t, poisson_variate(s, a))
SAMPLER(binomial, int64_t, binomial_variate(s, a, b))
SAMPLER(negative_binomial, int64_t, poisson_variate(s, standard_gamma(s, a) * (1 - b) / b))
SAMPLER(geometric, int64_t, geometric_variate(s, a))
SAMPLER(zipf, int64_t, zipf_variate(s, a))

static const Domain finite_number = {-DBL_MAX, DBL_MAX, false, "finite"};
static const Domain not_negative = {0, DBL_MAX, false, "finite and at least 0"};
static const Domain positive = {DBL_TRUE_MIN, DBL_MAX, false, "finite and above 0"};
static const Domain above_one = {1 + DBL_EPSILON, DBL_MAX, false, "finite and above 1"};
static const Domain chance = {0, 1, false, "from 0 to 1"};
static const Domain some_chance = {DBL_TRUE_MIN, 1, false, "above 0 and at most 1"};
static const Domain mean_count = {0, LARGEST_COUNT, false, "from 0 to 1e15"};
static const Domain trial_count = {0, LARGEST_COUNT, true, "a whole number from 0 to 1e15"};

static bool has_finite_width(const double *p) {
    return isfinite(p[1] - p[0]);
}

static bool is_triangle(const double *p) {
    return p[0] <= p[1] && p[1] <= p[2] && p[0] < p[2];
}

static bool has_countable_failures(const double *p) {
    return fmax(p[0], 1) * (1 - p[1]) / p[1] <= LARGEST_COUNT;
}

#define REAL(name, count, ...)                                                                     \
    .fill = fill_##name, DTYPE_FLOAT64, count, .parameters = {__VA_ARGS__}
#define COUNT(name, count, ...) .fill = fill_##name, DTYPE_INT64, count, .parameters = {__VA_ARGS__}

const Distribution distributions[DISTRIBUTION_COUNT] = {
    [RANDOM_UNIT] = {.fill = fill_unit, DTYPE_FLOAT64},
    [RANDOM_UNIT_FLOAT32] = {.fill = fill_unit_float32, DTYPE_FLOAT32},
    [RANDOM_UNIFORM] = {REAL(uniform, 2, {"low", &finite_number}, {"high", &finite_number}),
                        has_finite_width, "high - low must be finite"},
    [RANDOM_STANDARD_NORMAL] = {.fill = fill_standard_normal, DTYPE_FLOAT64},
    [RANDOM_NORMAL] = {REAL(normal, 2, {"loc", NULL}, {"scale", &not_negative})},
    [RANDOM_LOGNORMAL] = {REAL(lognormal, 2, {"mean", NULL}, {"sigma", &not_negative})},
    [RANDOM_STANDARD_EXPONENTIAL] = {.fill = fill_standard_exponential, DTYPE_FLOAT64},
    [RANDOM_EXPONENTIAL] = {REAL(exponential, 1, {"scale", &not_negative})},
    [RANDOM_STANDARD_GAMMA] = {REAL(standard_gamma, 1, {"shape", &not_negative})},
    [RANDOM_GAMMA] = {REAL(gamma, 2, {"shape", &not_negative}, {"scale", &not_negative})},
    [RANDOM_BETA] = {REAL(beta, 2, {"a", &positive}, {"b", &positive})},
    [RANDOM_CHISQUARE] = {REAL(chisquare, 1, {"df", &positive})},
    [RANDOM_F] = {REAL(f, 2, {"dfnum", &positive}, {"dfden", &positive})},
    [RANDOM_STANDARD_T] = {REAL(standard_t, 1, {"df", &positive})},
    [RANDOM_STANDARD_CAUCHY] = {.fill = fill_standard_cauchy, DTYPE_FLOAT64},
    [RANDOM_LAPLACE] = {REAL(laplace, 2, {"loc", NULL}, {"scale", &not_negative})},
    [RANDOM_LOGISTIC] = {REAL(logistic, 2, {"loc", NULL}, {"scale", &not_negative})},
    [RANDOM_GUMBEL] = {REAL(gumbel, 2, {"loc", NULL}, {"scale", &not_negative})},
    [RANDOM_RAYLEIGH] = {REAL(rayleigh, 1, {"scale", &not_negative})},
    [RANDOM_WEIBULL] = {REAL(weibull, 1, {"a", &not_negative})},
    [RANDOM_PARETO] = {REAL(pareto, 1, {"a", &positive})},
    [RANDOM_POWER] = {REAL(power, 1, {"a", &positive})},
    [RANDOM_TRIANGULAR] = {REAL(triangular, 3, {"left", &finite_number}, {"mode", &finite_number},
                                {"right", &finite_number}),
                           is_triangle, "left <= mode <= right must hold, with left < right"},
    [RANDOM_WALD] = {REAL(wald, 2, {"mean", &positive}, {"scale", &positive})},
    [RANDOM_POISSON] = {COUNT(poisson, 1, {"lam", &mean_count})},
    [RANDOM_BINOMIAL] = {COUNT(binomial, 2, {"n", &trial_count}, {"p", &chance})},
    [RANDOM_NEGATIVE_BINOMIAL] = {COUNT(negative_binomial, 2, {"n", &positive},
                                        {"p", &some_chance}),
                                  has_countable_failures, "n * (1 - p) / p must be at most 1e15"},
    [RANDOM_GEOMETRIC] = {COUNT(geometric, 1, {"p", &some_chance})},
    [RANDOM_ZIPF] = {COUNT(zipf, 1, {"a", &above_one})},
};
