/* Lending a part of a value, as in s.k = f(s.k): a version (version.h) stands in for the part. A
 * dict can hold one as it is. A list cannot, so whatever holds the list holds a wrapper meanwhile.
 */
#ifndef TSR_INTERP_VALUES_LOAN_H
#define TSR_INTERP_VALUES_LOAN_H

#include "interp/values/version.h"

/* Whether the value is a version or such a wrapper, which value_recall turns back. */
bool is_loan(Value value);

/* The list in a wrapper that only `holder` has, whose items may be loans. Otherwise `holder`. */
Value *loan_contents(Value *holder);

/* Where a list has an integer `key` or a dict has any, or -1. It records no error. */
int64_t position_in(Value container, Value key);

/* What stands at a position, borrowed. It may be deferred. */
static inline Value *item_in(Value container, int64_t position) {
    return container.kind == VALUE_LIST ? &container.list->items[position]
                                        : &container.dict->entries[position].value;
}

/* Leaves a version in place of (*holder)[keys[0]][keys[1]]..., if that is `value` itself and
 * nothing else holds what leads there. */
bool lend_part(Context *ctx, Value *holder, int count, const Value *keys, Value value);

/* The same for wherever a small list or dict holds the value. */
bool lend_any_part(Context *ctx, Value *holder, Value value);

#endif
