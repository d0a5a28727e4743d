/* Watching each operation of the user's code, for trap_nan and for explain's backward pass. While a
 * watch lasts, every expression's node runs through a probe, so other code pays nothing. */
#ifndef TSR_INTERP_GRAD_WATCH_H
#define TSR_INTERP_GRAD_WATCH_H

#include "interp/eval/quote.h"
#include "interp/grad/cotangent.h"

typedef struct Watch {
    bool traps_nan; /* Or else it explains. */
    Value runs;     /* A dict of the functions that the probes stand in for. */
    struct Evaluation *innermost;
    const Ast *last_shown;
    int64_t shown;
} Watch;

/* run(interp, expression), under a watch. */
Value watch_run(Interp *interp, const Quote *expression, bool traps_nan,
                Value (*run)(Interp *, const Quote *));

/* Where the user's code is now. The place owns its program, which is NULL if there is none. */
Origin watch_origin(const Watch *watch);

/* Follows one step of a backward pass by calling `follow`, and watches that. */
bool watch_backward(Tape *tape, Cotangent *cotangents, int64_t at,
                    bool (*follow)(const void *, int64_t), const void *pass);

/* ---- nan.c ---- */

/* False, with the error, if the result holds a NaN that none of the operands accounts for. */
bool check_no_new_nan(Interp *interp, const char *name, Value result, Value operands,
                      bool is_elementwise);

/* 1 if there is a NaN in a number, an array or a list of them, 0 if not, and -1 on failure. */
int holds_nan(Context *ctx, Value value);

#endif
