/* What a learner means by an entry, as far as its form tells. */
#ifndef TSR_INTERP_HOSTS_SHARED_LESSONS_INTENT_H
#define TSR_INTERP_HOSTS_SHARED_LESSONS_INTENT_H

#include "interp/runtime/interp.h"

typedef enum {
    INTENT_LOOK,    /* A name, its shape, dtype or column, help or exit; or a syntax error. */
    INTENT_LITERAL, /* A value that is written out, with nothing left to compute. */
    INTENT_COMPUTE
} Intent;

Intent intent_of(Interp *interp, const char *entry);

#endif
