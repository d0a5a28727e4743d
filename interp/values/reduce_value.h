/* Reductions of any value, for the built-ins that offer them. */
#ifndef TSR_INTERP_VALUES_REDUCE_VALUE_H
#define TSR_INTERP_VALUES_REDUCE_VALUE_H

#include "interp/values/value.h"
#include "ops/reduce/reduce.h"

/* NumPy's arguments, as the user gave them. All are borrowed, and may be left unbound. */
typedef struct {
    ReduceKind kind;
    bool keepdims;
    Value axis, dtype, initial, where;
} ReduceArguments;

static inline bool is_given(Value argument) {
    return argument.kind != VALUE_UNBOUND && !is_none(argument);
}

/* Whether where= leaves nothing out. */
static inline bool is_everywhere(Value where) {
    return where.kind == VALUE_UNBOUND || (where.kind == VALUE_BOOL && where.integer);
}

/* x and the mask may be formulas. The result is plain if x holds only plain numbers. */
Value value_reduce(Context *ctx, Value x, const ReduceArguments *arguments);

/* How many elements each result of that reduction takes in. */
Value value_reduced_count(Context *ctx, Value x, const ReduceArguments *arguments);

/* Whether it is a string, a dict, or a list that holds anything but numbers, tensors and lists of
 * them. Python's rules then apply, since NumPy has none. */
bool is_beyond_tensors(Value value);

#endif
