/* The record of one differentiated call: a step for each operation on its traced values.
 *
 * Gradients nest, so a value may be traced on several tapes, the newest outermost. An operation
 * takes off the newest tracing, runs on what is left, which records it on the older tapes, and then
 * records itself. The backward pass is ordinary code, and so is recorded on the older tapes too. A
 * value that outlives its tape counts as the plain one. */
#ifndef TSR_INTERP_GRAD_TAPE_H
#define TSR_INTERP_GRAD_TAPE_H

#include "interp/grad/rule.h"
#include "interp/values/object.h"
#include "interp/values/traced.h"

enum { NO_STEP = -1, RECENT_LIKES = 8 };

typedef enum {
    TAPE_INPUT,
    TAPE_ELEMENTWISE, /* Its rules take formulas, and cotangents that have yet to be broadcast. */
    TAPE_CALL,
    TAPE_READ,  /* x[entries]. It keeps the entries. */
    TAPE_WRITE, /* x[entries] = value. It keeps them too, and has a link for each of the two. */
    TAPE_ADD    /* x[entries] += value */
} TapeKind;

/* From a step to one that it used. What the rule needs follows that of the links before. */
typedef struct {
    const Rule *rule;
    int64_t source; /* NO_STEP for a constant, and for a list, whose sources are kept first. */
} Link;

typedef struct {
    Value like; /* Gaps in the result's shape and dtype, which take no memory. */
    int64_t first_link, first_kept;
    uint8_t kind, link_count, kept_count;
} TapeStep;

/* The user's expression that a step stems from. */
typedef struct {
    Program *program; /* Owned. NULL where it is not known. */
    const Ast *ast;
} Origin;

typedef struct Tape {
    Object object; /* Its holders keep the steps. */
    int64_t users; /* Traced values, which keep only this record, since a step may lead to one. */
    Interp *interp;
    int level; /* Higher than that of every tape that was open before it. */
    bool is_open, has_custom_rule;
    TapeStep *steps;
    Link *links;
    Value *kept;
    int64_t step_count, link_count, kept_count, step_capacity, link_capacity, kept_capacity;
    Origin *origins; /* Of the first steps, where they were watched. */
    int64_t origin_count, origin_capacity;
    Value likes[RECENT_LIKES];
    unsigned next_like;
    Value inputs;  /* The argument, with a step for each leaf. */
    Value outputs; /* A list of the steps of the result's leaves. */
} Tape;

#define GAP value_float(-0.0)

/* An open tape. Its maker closes it before any older one. */
Value tape_open(Interp *interp);
void tape_close(Tape *tape);

/* One user fewer. */
void tape_leave(Tape *tape);

/* The tape that a value is, or NULL with the error recorded. */
Tape *tape_in(Context *ctx, Value value);

/* Lets go of all steps from this one on. */
void tape_truncate(Tape *tape, int64_t step);

/* A step is made by tape_begin, any number of links and kept values, and tape_end, which gives its
 * number, or NO_STEP on failure. tape_keep borrows, and takes a snapshot. */
static inline TapeStep tape_begin(const Tape *tape, TapeKind kind) {
    return (TapeStep){NONE, tape->link_count, tape->kept_count, (uint8_t)kind};
}
bool tape_link(Tape *tape, const Rule *rule, int64_t source);
bool tape_keep(Tape *tape, Value value);
int64_t tape_end(Tape *tape, TapeStep step, Value result);

/* Gaps in the shape and dtype of a number or an array, borrowed until the next call. */
Value tape_like(Tape *tape, Value value);

/* ---- traced.c ---- */

/* Consumes the value. A step of NO_STEP fails. */
Value traced_new(Tape *tape, int64_t step, Value value);

/* The value without the tracings of closed tapes, borrowed. */
static inline Value still_traced(Value value) {
    while (is_traced(value) && (!value.traced->tape->is_open || value.traced->step == NO_STEP))
        value = value.traced->value;
    return value;
}

/* The newer of a tape, which may be NULL, and the one that a value is traced on. */
static inline Tape *newer_tape(Tape *tape, Value value) {
    value = still_traced(value);
    if (!is_traced(value)) return tape;
    return tape && tape->level > value.traced->tape->level ? tape : value.traced->tape;
}

/* The value as the older tapes see it, borrowed, with its step on this one, which may be NULL.
 * Fails for a view that Python code has left behind by writing through another. */
Value untraced_on(Context *ctx, const Tape *tape, Value value, int64_t *source);

/* Lets another holder of x's tensor write it in place, as a variable does; see version.h. */
bool traced_lend(Traced *x);

/* A view of x, which was just made, is told of writes to x, and x of writes to it. */
bool traced_note_view(Context *ctx, Value x, Value result);
bool traced_join_views(Context *ctx, Traced *x, Traced *view);

/* After a write to x in place: its views no longer hold. */
void traced_note_write(Traced *x);

/* Before an operation: refuses a view that was left behind, and runs a formula that has another
 * holder and would cost more to run again. */
bool ready_for_use(Context *ctx, Value value);

/* Whether a gradient can flow through it: floats, complex numbers, or an array of them. */
static inline bool is_differentiable(Value value) {
    value = primal_of(value);
    return value.kind == VALUE_FLOAT ||
           ((is_number(value) || has_axes(value)) && dtype_is_inexact(value_element_dtype(value)));
}

/* ---- search.c, which looks within lists and dicts ---- */

/* Before the first traced value is made. */
void expect_traced_values(void);

/* As newer_tape. */
Tape *newest_within(Tape *tape, Value value);

bool holds_floats(Value value);

/* ---- record.c ---- */

/* Nested lists that hold traced values, as one tensor. Any other value stays as it is. */
Value traced_stacked(Value value);

/* Traces the result of a built-in, which it consumes. The arguments are as the older tapes see
 * them. `sources` has each one's step, or for a rule that takes items a list of steps. */
Value record_call(Tape *tape, TapeKind kind, Rules *rules, const Value *arguments,
                  const Value *sources, Value result);

/* ---- index.c ---- */

/* traced_write, to set or to add, with any values. One that `fits` is known to have x's dtype, and
 * to broadcast to the part. */
bool write_any(Context *ctx, Value *x, int count, const Value *entries, TapeKind kind, Value value,
               bool fits);

#endif
