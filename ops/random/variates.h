/* The variates that take more than a line. Their parameters have been checked. */
#ifndef TSR_OPS_RANDOM_VARIATES_H
#define TSR_OPS_RANDOM_VARIATES_H

#include "ops/random/ziggurat.h"

/* The largest mean or number of trials, below which every count is exact as a double. */
#define LARGEST_COUNT 1e15

double standard_gamma(BitSource *source, double shape);

/* Its logarithm, for tiny shapes, whose variates underflow. */
double log_standard_gamma(BitSource *source, double shape);

double beta_variate(BitSource *source, double a, double b);
double triangular_variate(BitSource *source, double left, double mode, double right);
double wald_variate(BitSource *source, double mean, double scale);

double poisson_variate(BitSource *source, double mean);
double binomial_variate(BitSource *source, double trials, double chance);
double zipf_variate(BitSource *source, double exponent);

#endif
