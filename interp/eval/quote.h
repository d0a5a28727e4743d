/* An argument that a built-in takes unevaluated, as `time` and `explain` do. It is valid until the
 * built-in returns, and may be run any number of times. */
#ifndef TSR_INTERP_EVAL_QUOTE_H
#define TSR_INTERP_EVAL_QUOTE_H

#include "interp/values/value.h"
#include "lang/ast.h"

typedef struct Quote {
    const struct Node *node;
    struct Frame *frame;
} Quote;

const Ast *quote_ast(const Quote *quote);
const Source *quote_source(const Quote *quote);

/* The result is never a formula. */
Value quote_run(const Quote *quote);

/* Hears of each expression and slice as it is evaluated, innermost first. Literals, comprehensions
 * and functions count as one part each, and a callee that is just a name as none. */
typedef struct Observer {
    void *host;
    /* Borrows the value. It is FAILED for a part that failed, and then for each part around that.
     * A formula has not run yet: unless `stored` follows, it is fused into the part around it.
     * False stops the evaluation, with the error that the observer recorded. */
    bool (*evaluated)(void *host, const Ast *part, Value value);
    void (*stored)(void *host, const Ast *part);
} Observer;

/* quote_run, step by step, and with tiny tensors fused as large ones are. */
Value quote_observe(const Quote *quote, const Observer *observer);

#endif
