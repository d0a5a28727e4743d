/* Running a function on arguments that have been evaluated. */
#ifndef TSR_INTERP_EVAL_INVOKE_H
#define TSR_INTERP_EVAL_INVOKE_H

#include "interp/eval/node.h"

/* All borrowed. The keyword arguments come last, and `keywords` has a string for each. */
typedef struct {
    int count, keyword_count;
    const Value *values, *keywords;
    bool is_method;
} Arguments;

/* Takes anything callable. The result may be a formula. */
Value invoke(Interp *interp, Value callee, const Arguments *arguments);

/* Whether a positional argument may be passed as a formula. */
static inline bool takes_formula(Value callee, int position) {
    if (callee.kind != VALUE_BUILTIN) return callee.kind == VALUE_DTYPE;
    const Signature *signature = &callee.builtin->signature;
    return position < signature->positional &&
           signature->parameters[position].type == TAKES_FORMULA;
}

/* Fills one slot for each parameter, with defaults and conversions (bind.c). On failure none of
 * them holds anything. */
bool bind_arguments(Context *ctx, Value callee, const Arguments *arguments, Value *slots);

RARE Value refuse_call(Interp *interp);
RARE void keep_failed_locals(const Frame *frame);

ALWAYS_INLINE void release_slots(Value *slots, int count) {
    for (int i = 0; i < count; i++) value_release(slots[i]);
}

/* Runs a function in a frame whose parameters are filled in, and consumes them. */
ALWAYS_INLINE Value run_function(Interp *interp, Function *function, Value *slots) {
    const Prototype *prototype = function->prototype;
    for (int i = prototype->signature.count; i < prototype->slot_count; i++) {
        slots[i].kind = VALUE_UNBOUND;
    }
    for (int i = 0; i < prototype->capture_count; i++) {
        slots[prototype->captures[i].slot] =
            value_retain(function->values[prototype->signature.count + i]);
    }
    if (prototype->own_slot != NO_SLOT) {
        slots[prototype->own_slot] =
            value_retain((Value){.kind = VALUE_FUNCTION, .function = function});
    }
    Frame frame = {interp, slots, prototype};
    bool refused = ++interp->call_depth > MAX_CALL_DEPTH || stack_is_low(&interp->stack) ||
                   interp->context.interrupted;
    Value result =
        UNLIKELY(refused) ? refuse_call(interp) : prototype->body->run(prototype->body, &frame);
    interp->call_depth--;
    if (UNLIKELY(result.kind <= VALUE_FAILED)) {
        if (failed(result)) keep_failed_locals(&frame);
        if (!failed(result)) result = NONE;
    }
    release_slots(slots, prototype->slot_count);
    return result;
}

/* Whether so many positional arguments are the function's first slots just as they are. */
ALWAYS_INLINE bool takes_in_order(const Prototype *prototype, int count) {
    return count >= prototype->fewest_in_order && count <= prototype->signature.positional;
}

ALWAYS_INLINE void fill_defaults(const Function *function, Value *slots, int given) {
    for (int i = given; i < function->prototype->signature.count; i++) {
        slots[i] = value_retain(function->values[i]);
    }
}

#endif
