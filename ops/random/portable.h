/* Functions that give the same bits on every machine, which the C library's do not. */
#ifndef TSR_OPS_RANDOM_PORTABLE_H
#define TSR_OPS_RANDOM_PORTABLE_H

#include <math.h>
#include <sleef.h>

#define portable_exp Sleef_cinz_expd1_u10purec
#define portable_expm1 Sleef_cinz_expm1d1_u10purec
#define portable_log Sleef_cinz_logd1_u35purec
#define portable_log1p Sleef_cinz_log1pd1_u10purec

#endif
