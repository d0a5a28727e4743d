/* Whether an answer is the wanted one, and if not, how it differs. */
#ifndef TSR_INTERP_HOSTS_SHARED_LESSONS_VERDICT_H
#define TSR_INTERP_HOSTS_SHARED_LESSONS_VERDICT_H

#include "interp/runtime/interp.h"

/* Appends a sentence about the first difference, or nothing if there is none. Numbers may differ by
 * rounding. The dtype counts only if the wanted one is neither int64 nor float64, or one is bool.
 */
bool describe_difference(Interp *interp, Text *out, Value yours, Value wanted);

#endif
