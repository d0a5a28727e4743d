#ifndef TSR_INTERP_EVAL_CALL_H
#define TSR_INTERP_EVAL_CALL_H

#include "interp/eval/node.h"

/* The nearest function of a name, borrowed: the local, the top-level one or the library's. It is
 * VALUE_UNBOUND if there is none, and FAILED if making it failed. */
ALWAYS_INLINE Value function_in(const Variable *variable, const Frame *frame) {
    if (variable->slot != NO_SLOT && is_callable(frame->slots[variable->slot]))
        return frame->slots[variable->slot];
    Global *global = variable->global;
    if (is_callable(global->value)) return global->value;
    Value found =
        global->looked_up ? global->from_library : global_in_library(frame->interp, global);
    return is_callable(found) || failed(found) ? found : UNBOUND;
}

#endif
