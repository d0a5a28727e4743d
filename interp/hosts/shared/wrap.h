/* Fitting an error's report to the window. */
#ifndef TSR_INTERP_HOSTS_SHARED_WRAP_H
#define TSR_INTERP_HOSTS_SHARED_WRAP_H

#include "ops/base/text.h"

/* Appends the text with its cause and hint broken between words. Indented lines quote source, and
 * stay whole. */
void wrap_report(Text *out, const char *text, int64_t columns);

#endif
