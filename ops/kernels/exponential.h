/* exp and tanh as plain C without branches. They are the functions that programs spend most time
 * in, and inlined into a vectorised loop they run several times faster than SLEEF's calls.
 *
 * x is split into n log(2) + r, with r at most log(2) / 2. Taylor's series gives exp(r) - 1, and n
 * goes into the exponent's bits. */
#ifndef TSR_OPS_KERNELS_EXPONENTIAL_H
#define TSR_OPS_KERNELS_EXPONENTIAL_H

#include "ops/kernels/vector.h"

#include <float.h>
#include <stdint.h>
#include <tgmath.h>

#ifdef __FP_FAST_FMA
#define MULTIPLY_ADD(a, b, c) fma(a, b, c)
#else
#define MULTIPLY_ADD(a, b, c) ((a) * (b) + (c))
#endif

/* log(2) in two parts. The first is short enough for its product with any n to be exact. */
#define FLT_LN2_HIGH 0x1.62e4p-1F
#define FLT_LN2_LOW 0x1.7f7d1cp-20F
#define DBL_LN2_HIGH 0x1.62e42fefa38p-1
#define DBL_LN2_LOW 0x1.ef35793c7673p-45

static const double inverse_factorials[] = {1,
                                            1,
                                            1.0 / 2,
                                            1.0 / 6,
                                            1.0 / 24,
                                            1.0 / 120,
                                            1.0 / 720,
                                            1.0 / 5040,
                                            1.0 / 40320,
                                            1.0 / 362880,
                                            1.0 / 3628800,
                                            1.0 / 39916800,
                                            1.0 / 479001600,
                                            1.0 / 6227020800};

#define REAL float
#define BITS uint32_t
#define OF_REAL(name) float_##name
#define LIMIT(name) FLT_##name
#define DEGREE 7
#define REACH 104
#include "ops/kernels/exponential_template.h"

#define REAL double
#define BITS uint64_t
#define OF_REAL(name) double_##name
#define LIMIT(name) DBL_##name
#define DEGREE 13
#define REACH 746
#include "ops/kernels/exponential_template.h"

#define EXPONENTIAL(name, x, ...)                                                                  \
    _Generic(x, float : float_##name, double : double_##name)(x, ##__VA_ARGS__)

#endif
