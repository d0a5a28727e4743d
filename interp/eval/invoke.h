/* Running a function on arguments that have been evaluated. */
#ifndef TSR_INTERP_EVAL_INVOKE_H
#define TSR_INTERP_EVAL_INVOKE_H

#include "interp/advice/advice.h"
#include "interp/debug/debug.h"

Value invoke_builtin(Interp *interp, const Native *native, const Arguments *arguments);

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

/* Its two halves: the arguments alone, then the defaults and conversions. These release nothing. */
bool bind_given(Context *ctx, Value callee, const Arguments *arguments, Value *slots);
bool bind_complete(Context *ctx, Value callee, Value *slots);

/* Fills in the defaults alone. False if an argument is missing (overload.c). */
bool take_defaults(const Native *native, Value *args);

/* Runs a built-in on one argument for each parameter, which it borrows. */
Value invoke_bound(Interp *interp, const Native *native, Value *args, bool is_method);

/* For a built-in that has just failed: what it does with text, dates or traced values, or FAILED
 * (overload.c). */
Value invoke_overload(Interp *interp, const Native *native, const Arguments *arguments);

/* The parameter that a keyword names, or NO_PARAMETER. */
int find_parameter(const Signature *signature, const String *name);

/* Fills the slots after the parameters. */
void start_locals(Function *function, Value *slots);

RARE Value refuse_call(Interp *interp);

ALWAYS_INLINE void release_slots(Value *slots, int count) {
    for (int i = 0; i < count; i++) value_release(slots[i]);
}

/* Runs a function in a frame whose parameters are filled in, and consumes them. */
ALWAYS_INLINE Value run_function(Interp *interp, Function *function, Value *slots) {
    const Prototype *prototype = function->prototype;
    if (prototype->slot_count > prototype->signature.count) start_locals(function, slots);
    Frame frame = {interp, slots, prototype};
    bool refused = ++interp->call_depth > MAX_CALL_DEPTH || stack_is_low(&interp->stack) ||
                   interp->context.interrupted;
    Words result = words_of(UNLIKELY(refused) ? refuse_call(interp)
                                              : prototype->body->run(prototype->body, &frame));
    interp->call_depth--;
    if (UNLIKELY(kind_of(result) == VALUE_FAILED)) {
        keep_failed_call(&frame);
    } else if (UNLIKELY(frame.written) && (frame.written & prototype->written_parameters)) {
        find_lost_writes(&frame, value_of(result));
    }
    release_slots(slots, prototype->slot_count);
    return kind_of(result) == VALUE_UNBOUND ? NONE : value_of(result);
}

/* Whether so many positional arguments are the function's first slots just as they are. */
ALWAYS_INLINE bool takes_in_order(const Signature *signature, int count) {
    return count >= signature->fewest_in_order && count <= signature->positional;
}

ALWAYS_INLINE void fill_defaults(const Function *function, Value *slots, int given) {
    for (int i = given; i < function->prototype->signature.count; i++) {
        slots[i] = value_retain(function->values[i]);
    }
}

#endif
