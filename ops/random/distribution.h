/* The distributions whose elements are independent, each with up to three real parameters. */
#ifndef TSR_OPS_RANDOM_DISTRIBUTION_H
#define TSR_OPS_RANDOM_DISTRIBUTION_H

#include "ops/base/dtype.h"
#include "ops/random/source.h"

typedef enum {
    RANDOM_UNIT,
    RANDOM_UNIT_FLOAT32,
    RANDOM_UNIFORM,
    RANDOM_STANDARD_NORMAL,
    RANDOM_NORMAL,
    RANDOM_LOGNORMAL,
    RANDOM_STANDARD_EXPONENTIAL,
    RANDOM_EXPONENTIAL,
    RANDOM_STANDARD_GAMMA,
    RANDOM_GAMMA,
    RANDOM_BETA,
    RANDOM_CHISQUARE,
    RANDOM_F,
    RANDOM_STANDARD_T,
    RANDOM_STANDARD_CAUCHY,
    RANDOM_LAPLACE,
    RANDOM_LOGISTIC,
    RANDOM_GUMBEL,
    RANDOM_RAYLEIGH,
    RANDOM_WEIBULL,
    RANDOM_PARETO,
    RANDOM_POWER,
    RANDOM_TRIANGULAR,
    RANDOM_WALD,
    RANDOM_POISSON,
    RANDOM_BINOMIAL,
    RANDOM_NEGATIVE_BINOMIAL,
    RANDOM_GEOMETRIC,
    RANDOM_ZIPF,
    DISTRIBUTION_COUNT
} DistributionId;

enum { MAX_RANDOM_PARAMETERS = 3 };

/* What a parameter may be. */
typedef struct {
    double least, most; /* Both included. */
    bool whole;
    const char *words; /* "above 0" */
} Domain;

typedef struct {
    const char *name;
    const Domain *domain; /* NULL for any number at all. */
} ParameterRule;

/* A block of elements to fill. Element i has the parameters values[k][i * steps[k]]. */
typedef struct {
    Draw draw;
    int64_t start, count;
    const double *values[MAX_RANDOM_PARAMETERS];
    int64_t steps[MAX_RANDOM_PARAMETERS];
    void *out;
} SampleBlock;

typedef struct {
    void (*fill)(const SampleBlock *block);
    DType dtype;
    int parameter_count;
    ParameterRule parameters[MAX_RANDOM_PARAMETERS];
    /* What must hold of the parameters together, or NULL, and that in words. */
    bool (*allows)(const double *parameters);
    const char *rule;
} Distribution;

extern const Distribution distributions[DISTRIBUTION_COUNT];

#endif
