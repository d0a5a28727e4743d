/* Between the language's values and the neutral tree of ops/formats. */
#ifndef TSR_INTERP_FILES_ITEMS_H
#define TSR_INTERP_FILES_ITEMS_H

#include "interp/values/dict.h"
#include "ops/formats/format.h"
#include "ops/formats/items/layout.h"

/* Consumes the item. A member of a record is read only when it is first used. */
Value value_of_item(Context *ctx, Item *item);

/* The same for a variable or a dict, where a long list of records may wait; see records.h. */
Value value_of_item_to_hold(Context *ctx, Item *item);

/* For a VALUE_DEFERRED: its dtype and shape, from its header alone. Cannot fail. */
Description describe_deferred(Context *ctx, Value deferred);

/* What the headers say of a deferred value, or NULL if it is no readable member of a file. */
const StoredLayout *deferred_layout(Context *ctx, Deferred *deferred);

/* Which lists become one tensor, if their items allow it. */
typedef enum { STACK_NOTHING, STACK_NUMBERS, STACK_TENSORS } Stacking;

static inline Stacking stacking_for(const Format *format) {
    return format->has_lists ? STACK_NOTHING : STACK_TENSORS;
}

/* Shares tensors, and leaves members that have not been read in their files. */
Item *item_of_value(Context *ctx, Value value, Stacking stacking);

#endif
