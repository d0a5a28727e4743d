/* A traced value is a plain one and its place on the tape of a gradient. It is no number and has no
 * axes, so code that has not heard of it refuses it, and no gradient is lost in silence. These are
 * the hooks by which the core hands such a value to interp/grad/. */
#ifndef TSR_INTERP_VALUES_TRACED_H
#define TSR_INTERP_VALUES_TRACED_H

#include "interp/values/builtin.h"

typedef struct Traced {
    int64_t refs;
    Value value; /* Never shared. A formula until it is needed, or traced on an older tape. */
    Value owed;  /* If this is deferred, it gives the value, and `value` has only its form. */
    struct Tape *tape;
    int64_t step;
    int64_t cost; /* Of running the formula once more. */
    /* For Python's writes: what it has in common with its views, or NULL, and how many writes to
     * them it shows. */
    struct Views *views;
    int64_t writes_seen;
} Traced;

static inline bool is_traced(Value value) {
    return UNLIKELY(value.kind == VALUE_TRACED);
}

/* The form of what any value stands for, borrowed: its kind, dtype and shape. It may be a formula.
 */
static inline Value primal_of(Value value) {
    while (is_traced(value)) value = value.traced->value;
    return value;
}

/* What it stands for, with its elements, borrowed. Making those can fail. */
Value stored_primal(Context *ctx, Value value);

/* The value itself if it is traced, or the first such within its lists and dicts, or NULL. */
Traced *first_traced(Value value);

/* Whether it is traced, or is a list with such a value among its items or theirs. */
static inline bool holds_traced(Value value) {
    return is_traced(value) || (UNLIKELY(value.kind == VALUE_LIST) && first_traced(value));
}

void traced_free(Traced *x);

/* Consumes. The same value as an object that no write to another reaches. */
Value traced_apart(Context *ctx, Value x);

/* ---- What the core's functions of like names do where an operand holds a traced value ---- */

Value traced_operate(Context *ctx, OperationId id, const Value *operands);
Value traced_subscript(Context *ctx, Value x, int count, const Value *entries);

/* The library's function of that name, on the arguments. */
Value traced_call_named(const char *name, int count, const Value *arguments);

/* (*x)[entries] = value or, unless the operation is OP_COUNT, op= value. The caller owns *x, which
 * keeps its value on failure. */
bool traced_write(Context *ctx, Value *x, int count, const Value *entries, OperationId id,
                  Value value);

/* What `x op= y` makes of an array, given `x op y`, which it consumes: x's shape and dtype stay. */
Value traced_update(Context *ctx, Value x, const char *op, Value result);

/* A built-in's result, or VALUE_UNBOUND if the built-in is to have the call. The first is asked
 * before each call while a tape is open, and the second after a call has failed. */
struct Native;
Value traced_intercept(Interp *interp, const struct Native *native, const Arguments *arguments);
Value traced_retry(Interp *interp, const struct Native *native, const Arguments *arguments);

/* ---- Writes in Python code, where the array or the value is traced ---- */

struct Node;
struct Frame;
struct Items;

/* Before array[entries] = value, where the node gave the array. Both may be replaced, and the array
 * is then traced. */
bool traced_ready_write(const struct Node *node, struct Frame *frame, Value *array,
                        struct Items *entries, Value value);

/* The write itself. Consumes the value. */
bool traced_set_item(Context *ctx, Value x, int count, const Value *entries, Value value);

/* The array that the node gave, now with the value of traced_update's result, which it consumes. */
Value traced_update_in_place(const struct Node *node, struct Frame *frame, Value array,
                             Value result);

/* Tells of writes between two traced values, as between an array and its view. */
bool traced_share_writes(Context *ctx, Value x, Value view);

/* Frees what an interpreter has learned about rules. Takes NULL. */
struct Rulebook;
void rulebook_free(struct Rulebook *book);

#endif
