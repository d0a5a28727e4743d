/* What the files of ops/special/ share. GSL's error handler is off, so a failure gives NaN. */
#ifndef TSR_OPS_SPECIAL_GSL_H
#define TSR_OPS_SPECIAL_GSL_H

#include "ops/base/optional_library.h"
#include "ops/special/special.h"

#if HAVE_GSL
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_integration.h>
#include <gsl/gsl_sf.h>

// clang-format off
#define GSL_FUNCTIONS(X) \
    X(gsl_set_error_handler_off) X(gsl_cdf_ugaussian_Pinv) X(gsl_sf_log_erfc) X(gsl_sf_psi) \
    X(gsl_sf_psi_1) X(gsl_sf_hzeta) X(gsl_sf_lnbeta) X(gsl_sf_gamma_inc_P) X(gsl_sf_gamma_inc_Q) \
    X(gsl_sf_beta_inc) X(gsl_cdf_tdist_P) X(gsl_sf_bessel_Jnu) X(gsl_sf_bessel_Ynu) \
    X(gsl_sf_bessel_Inu_scaled) X(gsl_sf_bessel_Knu_scaled) X(gsl_integration_qk61)
// clang-format on

DECLARE_LIBRARY(gsl, GSL_FUNCTIONS)

/* Each table ends in {0}. */
extern const SpecialFunction special_functions[], special_tails[];

/* log(abs(gamma(x))). Unlike lgamma, it writes no global variable. */
double log_gamma(double x);
#endif

#endif
