/* Variables lend their values to whatever could write into them (interp/values/version.h). That is
 * always safe, so the choice of where to lend is only about time. False on failure. */
#ifndef TSR_INTERP_EVAL_LEND_H
#define TSR_INTERP_EVAL_LEND_H

#include "interp/nodes/node.h"
#include "interp/values/version.h"

bool lend_from(const Node *source, Frame *frame, Value value);

/* Where `source` has just given `value`: afterwards the caller's reference may be the only one. */
ALWAYS_INLINE bool lend(const Node *source, Frame *frame, Value value) {
    return value.kind < VALUE_TENSOR || *value.refs == 1 || !source->is_lendable ||
           lend_from(source, frame, value);
}

/* For a call whose arguments have all been evaluated. */
bool lend_arguments(const Node *call, Frame *frame, Value callee, int count, const Value *values);

#endif
