/* The gamma, error and Bessel functions. What is written here is SciPy's values at the edges of
 * each domain, where GSL reports an error. */
#include "ops/special/gsl.h"

#include <math.h>
#include <string.h>

#if HAVE_GSL
DEFINE_LIBRARY(gsl, GSL, GSL_FUNCTIONS)

static bool is_whole(double x) {
    return x == floor(x);
}

double log_gamma(double x) {
    int sign;
    return lgamma_r(x, &sign);
}

static double gammaln(const double *x) {
    return isinf(*x) ? *x : log_gamma(*x);
}

static double gamma_of(const double *x) {
    return tgamma(*x);
}

static double digamma(const double *x) {
    if (*x == INFINITY) return *x;
    if (fabs(*x) < 1e-100) return -1 / *x;
    return *x < 0 && is_whole(*x) ? NAN : gsl.gsl_sf_psi(*x);
}

static double polygamma(const double *operands) {
    double n = operands[0], x = operands[1];
    if (n == 0) return digamma(&x);
    if (n < 0 || n > 170 || !is_whole(n)) return NAN;
    double sign = fmod(n, 2) == 1 ? 1 : -1;
    if (x <= 0 && is_whole(x)) return sign * INFINITY;
    if (x < 0) return n == 1 ? gsl.gsl_sf_psi_1(x) : NAN;
    return sign * tgamma(n + 1) * gsl.gsl_sf_hzeta(n + 1, x);
}

static double betaln(const double *operands) {
    double a = operands[0], b = operands[1];
    if (a > 0 && b > 0) return isinf(a + b) ? -INFINITY : gsl.gsl_sf_lnbeta(a, b);
    return log_gamma(a) + log_gamma(b) - log_gamma(a + b);
}

static double ndtri(const double *p) {
    return *p < 0 || *p > 1 ? NAN : gsl.gsl_cdf_ugaussian_Pinv(*p);
}

static double log_ndtr(const double *x) {
    if (*x > -1) return log1p(-erfc(*x * M_SQRT1_2) / 2);
    return *x < -1e10 ? -*x * *x / 2 : gsl.gsl_sf_log_erfc(-*x * M_SQRT1_2) - M_LN2;
}

/* Near zero, 1 - y has lost digits, which one step of Newton's method brings back. */
static double erfinv(const double *operands) {
    double y = fabs(*operands), x = -ndtri(&(double){(1 - y) / 2}) * M_SQRT1_2;
    if (y < 0.5) x -= (erf(x) - y) * exp(x * x) / M_2_SQRTPI;
    return copysign(x, *operands);
}

/* Past this order, GSL's recurrences take too long. */
static const double HIGHEST_ORDER = 1e5;

/* J and I of a whole order are even or odd in x, and have no real value there otherwise. */
static double sign_by_parity(double order, double x) {
    if (x >= 0) return 1;
    return is_whole(order) ? 1 - 2 * fabs(fmod(order, 2)) : NAN;
}

static double jv(const double *operands) {
    double order = operands[0], x = operands[1];
    if (fabs(order) > HIGHEST_ORDER || isinf(x)) return NAN;
    if (is_whole(order)) return jn((int)order, x);
    if (x == 0) return order > 0 ? 0 : copysign(INFINITY, tgamma(order + 1));
    return gsl.gsl_sf_bessel_Jnu(order, x);
}

static double yv(const double *operands) {
    double order = operands[0], x = operands[1];
    if (fabs(order) > HIGHEST_ORDER || isinf(x)) return NAN;
    if (x == 0) return -INFINITY;
    return is_whole(order) ? yn((int)order, x) : gsl.gsl_sf_bessel_Ynu(order, x);
}

static double kv(const double *operands) {
    double order = fabs(operands[0]), x = operands[1];
    if (order > HIGHEST_ORDER || x < 0) return NAN;
    if (x == 0 || x > 1e6) return x == 0 ? INFINITY : 0;
    return gsl.gsl_sf_bessel_Knu_scaled(order, x) * exp(-x);
}

static double iv(const double *operands) {
    double order = fabs(operands[0]), x = fabs(operands[1]);
    if (order > HIGHEST_ORDER) return NAN;
    double scaled = x == 0 ? order == 0 : x > 1e6 ? 1 : gsl.gsl_sf_bessel_Inu_scaled(order, x);
    double value = scaled * exp(x / 2) * exp(x / 2);
    if (operands[0] < 0 && !is_whole(order))
        value += M_2_PI * sin(M_PI * order) * kv((double[]){order, x});
    return sign_by_parity(order, operands[1]) * value;
}

// clang-format off
const SpecialFunction special_functions[] = {
    {"gammaln", 1, gammaln}, {"gamma", 1, gamma_of}, {"digamma", 1, digamma},
    {"polygamma", 2, polygamma}, {"betaln", 2, betaln},
    {"ndtri", 1, ndtri}, {"log_ndtr", 1, log_ndtr}, {"erfinv", 1, erfinv},
    {"jv", 2, jv}, {"yv", 2, yv}, {"iv", 2, iv}, {"kv", 2, kv},
    {0},
};
// clang-format on

const SpecialFunction *special_find(Context *ctx, const char *name) {
    if (!gsl_load(ctx)) return NULL;
    gsl.gsl_set_error_handler_off();
    const SpecialFunction *const tables[] = {special_functions, special_tails};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const SpecialFunction *function = tables[i]; function->name; function++)
            if (strcmp(function->name, name) == 0) return function;
    }
    return fail_null(ctx, "there is no special function %s", name);
}
#else
const SpecialFunction *special_find(Context *ctx, const char *name) {
    (void)name;
    return BUILT_WITHOUT(ctx, GSL);
}
#endif
