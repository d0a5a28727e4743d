/* Timing an expression. */
#ifndef TSR_INTERP_HELP_TIMING_H
#define TSR_INTERP_HELP_TIMING_H

#include "interp/eval/quote.h"

/* On a clock that never goes back. */
double monotonic_seconds(void);

/* Appends a time to three digits, with its unit. */
void add_duration(Text *out, double seconds);

/* Runs the expression `runs` times, or for 0 as often as a steady figure needs. Reports the best
 * time on standard error, and gives the value. */
Value time_quote(Interp *interp, const Quote *quote, int64_t runs);

#endif
