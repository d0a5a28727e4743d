/* The library's own, with a limit on nesting that the browser's stack can hold. */
#ifndef TSR_PLAYGROUND_VALUE_H
#define TSR_PLAYGROUND_VALUE_H

#include_next "interp/values/value.h"

#define MAX_VALUE_DEPTH 500

#endif
