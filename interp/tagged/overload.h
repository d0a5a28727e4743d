/* What built-ins that were written for numbers do with text and dates.
 *
 * A built-in refuses such an argument, and only then is an overload sought, so numbers pay nothing.
 * The families' tables come first, then the shared one. Failing those, a built-in with no effects
 * runs once more with lists in place of its text vectors. */
#ifndef TSR_INTERP_TAGGED_OVERLOAD_H
#define TSR_INTERP_TAGGED_OVERLOAD_H

#include "interp/values/function.h"
#include "interp/values/tagged.h"

/* A call that was refused. It owns its arguments, which are in the signature's order and not yet
 * converted, and an overload may replace them. */
typedef struct {
    Interp *interp;
    Context *ctx;
    const Native *native;
    Value *args;
    bool is_method;
} Retry;

typedef struct Overload {
    const char *names; /* Of built-ins, with spaces between. A table ends in NULL. */

    /* Gives VALUE_UNBOUND, with the arguments untouched, if it does not apply to them. */
    Value (*run)(Retry *retry);
} Overload;

/* Whether an overload might apply. */
bool may_overload(const Native *native, int count, const Value *values);

/* The result of the first overload that applies. If none does it fails, and the error stays. */
Value overload_run(Retry *retry);

/* Consumes the value. False if it is FAILED. */
bool retry_replace(Retry *retry, int position, Value value);

/* The position of a parameter, or NO_PARAMETER. */
int retry_find(const Retry *retry, const char *name);

/* Runs the built-in on the arguments as they now are (interp/eval/overload.c). The result may be a
 * formula. */
Value retry_run(const Retry *retry);

/* The overloads that need only a Family (movement.c). */
extern const Overload shared_overloads[];

#endif
