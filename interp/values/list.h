/* Lists, and walking anything that `for` can walk. */
#ifndef TSR_INTERP_VALUES_LIST_H
#define TSR_INTERP_VALUES_LIST_H

#include "interp/values/value.h"

/* An empty list with room for `capacity` items. */
Value list_new(Context *ctx, int64_t capacity);

/* Consumes the items, any of which may be FAILED. */
Value list_of(Context *ctx, int64_t count, const Value *items);

/* Lets x.NAME read the items of a new list, as with NumPy's named results. `names` is static, such
 * as "Q R" or, for Python's repr, "QRResult: Q R". Gives the value, untouched if it is no list. */
Value list_named(Value list, const char *names);

/* The names of what pad gives for a batch. Such a list warns when it is taken as one tensor. */
extern const char PADDED_AND_MASK[];

/* The item of that name, or VALUE_UNBOUND. */
Value list_item_named(const List *list, const char *name);

/* Adds to a list that the caller alone holds. Consumes the item. */
bool list_push(Context *ctx, Value list, Value item);

/* Adds each item of anything that `for` can walk. */
bool list_push_all(Context *ctx, Value list, Value source);

/* Replaces *list, which the caller owns, by a copy if anything else holds it. */
bool list_make_unique(Context *ctx, Value *list);

/* Puts `count` borrowed items in place of the `removed` ones at a position, in a list that the
 * caller may write. Removing at either end takes no time for the rest. Only growing can fail. */
bool list_splice(Context *ctx, List *list, int64_t position, int64_t removed, int64_t count,
                 const Value *items);

/* A new list of `count` borrowed items. */
Value list_copy_of(Context *ctx, int64_t count, const Value *items);

/* Frees the block that holds a list's items, but not what they refer to. */
void list_free_block(List *list);

/* The rule for square brackets: a tensor when all items are numbers or, if `nested`, tensors of one
 * shape. Otherwise the list itself. Consumes the list. */
Value list_to_bracket_value(Context *ctx, Value list, bool nested);

/* The number of items of a list, range, string, dict (its keys), tensor (its rows) or batch. */
bool value_length(Context *ctx, Value value, int64_t *length);

typedef struct {
    Value source; /* Borrowed. */
    int64_t count, position;
    int64_t byte; /* Strings only. */
} Walk;

/* for (walk_start(ctx, &walk, v) ...; walk.position < walk.count;) item = walk_next(ctx, &walk) */
bool walk_start(Context *ctx, Walk *walk, Value source);
Value walk_next(Context *ctx, Walk *walk);

/* The items of a walk, as a list. A list gives itself. */
Value value_to_list(Context *ctx, Value source);

/* A walk that takes one item at a time from an iterator, and follows a shared list as it grows or
 * shrinks. *source, which the caller owns, may be replaced. The second gives VALUE_UNBOUND at the
 * end. */
bool walk_start_lazily(Context *ctx, Walk *walk, Value *source);
Value walk_step(Context *ctx, Walk *walk);

#endif
