/* SLEEF's scalar functions, as the C library's. */
#ifndef TSR_PLAYGROUND_SLEEF_H
#define TSR_PLAYGROUND_SLEEF_H

#include <math.h>

#define SLEEF_UNARY(name, error)                                                                   \
    static inline double Sleef_cinz_##name##d1_##error##purec(double a) {                          \
        return name(a);                                                                            \
    }                                                                                              \
    static inline float Sleef_cinz_##name##f1_##error##purec(float a) {                            \
        return name##f(a);                                                                         \
    }

/* clang-format off */
SLEEF_UNARY(exp, u10) SLEEF_UNARY(exp2, u10) SLEEF_UNARY(expm1, u10) SLEEF_UNARY(cbrt, u10)
SLEEF_UNARY(log, u10) SLEEF_UNARY(log2, u10) SLEEF_UNARY(log10, u10) SLEEF_UNARY(log1p, u10)
SLEEF_UNARY(sin, u10) SLEEF_UNARY(cos, u10) SLEEF_UNARY(tan, u10) SLEEF_UNARY(log, u35)
SLEEF_UNARY(asin, u10) SLEEF_UNARY(acos, u10) SLEEF_UNARY(atan, u10)
SLEEF_UNARY(sinh, u10) SLEEF_UNARY(cosh, u10)
SLEEF_UNARY(asinh, u10) SLEEF_UNARY(acosh, u10) SLEEF_UNARY(atanh, u10)
SLEEF_UNARY(erf, u10) SLEEF_UNARY(erfc, u15) SLEEF_UNARY(lgamma, u10) SLEEF_UNARY(tgamma, u10)
/* clang-format on */

#define Sleef_cinz_atan2d1_u10purec atan2
#define Sleef_cinz_atan2f1_u10purec atan2f

#endif
