/* What the nodes that call a function share. */
#ifndef TSR_INTERP_EVAL_CALL_H
#define TSR_INTERP_EVAL_CALL_H

#include "interp/eval/items.h"
#include "interp/eval/quote.h"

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

/* A call as it is put together. Start it with site_start. */
typedef struct {
    Value callee;
    bool has_receiver;
    Items values, keywords;
    Quote quote;
} Site;

ALWAYS_INLINE void site_start(Site *site) {
    site->callee = NONE;
    site->has_receiver = false;
    items_start(&site->values);
    items_start(&site->keywords);
}

ALWAYS_INLINE void site_clear(Site *site) {
    value_release(site->callee);
    items_clear(&site->values);
    items_clear(&site->keywords);
}

#define SCOPED_SITE __attribute__((cleanup(site_clear))) Site

/* Finds the function of x.f(...), and consumes x. The callee is FAILED if there is none. */
void site_find_method(Site *site, const Node *call, Frame *frame, Value receiver);

/* Evaluates the arguments. Places its error. */
bool site_fill(Site *site, const Node *call, Frame *frame, Arguments *arguments);

/* Calls a filled site. Places its error. */
Value site_call(const Site *site, const Node *call, Frame *frame, const Arguments *arguments);

/* Fills the site and calls. A dropped call gives GO_ON. */
Value site_finish(Site *site, const Node *call, Frame *frame, bool is_dropped);

/* Shorter ways for a call with nothing spread or named, and no receiver. */
Value call_builtin_plainly(const Node *node, Frame *frame, const Native *native);
Value call_function_plainly(const Node *node, Frame *frame, Function *function);

RARE Value fail_not_callable(const Node *node, Frame *frame, Value value);

#endif
