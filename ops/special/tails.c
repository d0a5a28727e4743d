/* The tails of the gamma, beta and t distributions, and their inverses. GSL's own inverses would
 * share its errors at large shapes, so the tails are inverted here. */
#include "ops/special/gsl.h"

#include <math.h>
#include <string.h>

#if HAVE_GSL
/* A gamma distribution, which ends at infinity and has no b, or a beta one, which ends at 1. */
typedef struct {
    double a, b, end;
} Law;

static Law gamma_law(const double *shapes) {
    return (Law){shapes[0], 1, INFINITY};
}

static Law beta_law(const double *shapes) {
    return (Law){shapes[0], shapes[1], 1};
}

static bool is_proper(Law law) {
    return law.a > 0 && law.b > 0 && isfinite(law.a + law.b);
}

/* With larger shapes GSL loses digits, and by a million all of them. The density is then nearly a
 * bell, which one quadrature rule integrates to the last place. */
static const double LARGE_SHAPE = 3000;

typedef struct {
    Law law;
    double mode, deviation;
} Bell;

static double bell_height(double offset, void *data) {
    const Bell *bell = data;
    Law law = bell->law;
    double fall = law.end > 1 ? -offset : (law.b - 1) * log1p(-offset / (1 - bell->mode));
    double height = exp((law.a - 1) * log1p(offset / bell->mode) + fall);
    return isnan(height) ? 0 : height; /* Past an end. */
}

/* From an offset outwards, as far as the height matters. */
static double bell_area(Bell *bell, double offset, double direction) {
    double reach = hypot(offset, 12 * bell->deviation), area, unused[3];
    gsl.gsl_integration_qk61(&(gsl_function){bell_height, bell}, offset, direction * reach, &area,
                             unused, unused + 1, unused + 2);
    return fabs(area);
}

static double bell_tail(Law law, double x, bool upper) {
    double scale = law.end > 1 ? 1 : law.a + law.b - 2, mode = (law.a - 1) / scale;
    Bell bell = {law, mode, sqrt(mode * (1 - mode / law.end) / scale)};
    double near = bell_area(&bell, x - mode, x > mode ? 1 : -1) /
                  (bell_area(&bell, 0, -1) + bell_area(&bell, 0, 1));
    return (x > mode) == upper ? near : 1 - near;
}

/* The probability above x if `upper`, and else below it. The smaller of the two is never got by
 * subtraction. */
static double tail(Law law, double x, bool upper) {
    if (!is_proper(law) || x < 0 || x > law.end) return NAN;
    if (x == 0 || x == law.end) return (x == 0) == upper;
    if (law.a > LARGE_SHAPE && (law.end > 1 || law.b > LARGE_SHAPE))
        return bell_tail(law, x, upper);
    if (law.end > 1) return (upper ? gsl.gsl_sf_gamma_inc_Q : gsl.gsl_sf_gamma_inc_P)(law.a, x);
    bool is_past_middle = x > (law.a + 1) / (law.a + law.b + 2);
    double near = is_past_middle ? gsl.gsl_sf_beta_inc(law.b, law.a, 1 - x)
                                 : gsl.gsl_sf_beta_inc(law.a, law.b, x);
    return is_past_middle == upper ? near : 1 - near;
}

/* The logarithm of the density of log(x). */
static double log_density(Law law, double x) {
    if (law.end > 1) return law.a * log(x) - x - log_gamma(law.a);
    return law.a * log(x) + (law.b - 1) * log1p(-x) - gsl.gsl_sf_lnbeta(law.a, law.b);
}

/* The double that has as many others on each side, between two that are not negative. */
static double halfway(double low, double high) {
    uint64_t bits[2];
    memcpy(bits, (double[]){low, high}, sizeof bits);
    uint64_t middle = bits[0] + (bits[1] - bits[0]) / 2;
    memcpy(&low, &middle, sizeof low);
    return low;
}

/* Newton's method on log(tail) against log(x), which is nearly a straight line, inside a bracket
 * that is halved wherever that goes astray or takes long. */
static double inverse(Law law, double p, bool upper) {
    enum { MOST_NEWTON_STEPS = 30 };
    if (!is_proper(law) || p < 0 || p > 1) return NAN;
    if (p > 0.5) return inverse(law, 1 - p, !upper);
    if (p == 0) return upper ? law.end : 0;
    double low = 0, high = law.end, x = law.end > 1 ? law.a : law.a / (law.a + law.b);
    for (int step = 0; halfway(low, high) != low; step++) {
        double area = tail(law, x, upper);
        if (isnan(area)) return NAN;
        *((area < p) != upper ? &low : &high) = x;
        double change = log(area / p) * exp(log(area) - log_density(law, x));
        double next = x * exp(upper ? change : -change);
        if (fabs(next - x) <= 1e-11 * fmin(x, law.end - x)) return next;
        x = next > low && next < high && step < MOST_NEWTON_STEPS ? next : halfway(low, high);
    }
    return low == 0 ? 0 : high;
}

#define BOTH_TAILS(name, law, last)                                                                \
    static double name(const double *x) {                                                          \
        return tail(law(x), x[last], false);                                                       \
    }                                                                                              \
    static double name##c(const double *x) {                                                       \
        return tail(law(x), x[last], true);                                                        \
    }                                                                                              \
    static double name##inv(const double *x) {                                                     \
        return inverse(law(x), x[last], false);                                                    \
    }                                                                                              \
    static double name##cinv(const double *x) {                                                    \
        return inverse(law(x), x[last], true);                                                     \
    }

BOTH_TAILS(gammainc, gamma_law, 1)
BOTH_TAILS(betainc, beta_law, 2)

/* With more degrees of freedom, t is an expansion about the normal distribution. */
static const double NEARLY_NORMAL = 1e5;

static double stdtr(const double *operands) {
    double df = operands[0], t = operands[1], square = t * t;
    if (df > NEARLY_NORMAL) return gsl.gsl_cdf_tdist_P(t, fmin(df, 1e100));
    double beyond = square < df ? tail((Law){0.5, df / 2, 1}, square / (df + square), true)
                                : tail((Law){df / 2, 0.5, 1}, df / (df + square), false);
    return t < 0 ? beyond / 2 : 1 - beyond / 2;
}

static double stdtrit(const double *operands) {
    double df = operands[0], p = operands[1], beyond = 2 * fmin(p, 1 - p);
    if (beyond < 0) return NAN;
    if (df > NEARLY_NORMAL) {
        double z = gsl.gsl_cdf_ugaussian_Pinv(p), square = z * z;
        if (isinf(z)) return z;
        return z * (1 + ((square + 1) / 4 + ((5 * square + 16) * square + 3) / (96 * df)) / df);
    }
    bool is_near = beyond > tail((Law){0.5, df / 2, 1}, 0.5, true);
    double share =
        inverse(is_near ? (Law){0.5, df / 2, 1} : (Law){df / 2, 0.5, 1}, beyond, is_near);
    return copysign(sqrt(df * (is_near ? share / (1 - share) : (1 - share) / share)), p - 0.5);
}

// clang-format off
const SpecialFunction special_tails[] = {
    {"gammainc", 2, gammainc}, {"gammaincc", 2, gammaincc},
    {"gammaincinv", 2, gammaincinv}, {"gammainccinv", 2, gammainccinv},
    {"betainc", 3, betainc}, {"betaincc", 3, betaincc},
    {"betaincinv", 3, betaincinv}, {"betainccinv", 3, betainccinv},
    {"stdtr", 2, stdtr}, {"stdtrit", 2, stdtrit},
    {0},
};
// clang-format on
#endif
