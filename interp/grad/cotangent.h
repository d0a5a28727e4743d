/* What has flowed back to one step so far. */
#ifndef TSR_INTERP_GRAD_COTANGENT_H
#define TSR_INTERP_GRAD_COTANGENT_H

#include "interp/grad/tape.h"

/* The value is VALUE_UNBOUND while nothing has come. It has the step's dtype, and a shape that
 * broadcasts to the step's. It stays a formula for as long as it can, so the pass is fused. */
typedef struct {
    Value value;
    bool has_gaps; /* Each -0.0 is a gap; see rule.h. */
    bool is_final; /* An input's, which goes no further, so that its gaps may be lost. */
} Cotangent;

/* Adds what a rule gave, which it consumes, to the cotangent of a step with this `like`. It is
 * first broadcast to `spread`, unless that is None. */
bool cotangent_add(Interp *interp, Cotangent *total, Value like, Cotangent more, Value spread);

/* Gives it its step's whole shape, and with `stores` runs it too. */
bool cotangent_expand(Context *ctx, Cotangent *g, Value like, bool stores);

/* From now on, each -0.0 is a gap. */
bool cotangent_allow_gaps(Context *ctx, Cotangent *g);

/* The gradient that users see: whole, stored, and with plain zeros. */
Value cotangent_finish(Context *ctx, Cotangent *g, Value like);

#endif
