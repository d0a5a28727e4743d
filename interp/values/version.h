/* Lending: how `c = f(c)` writes in place, although values never change behind one's back.
 *
 * A variable lends its value by holding a version in its stead. A version refers to the value, but
 * that reference does not stop a write in place: the writer logs what it replaces. Reading the
 * version rebuilds the old value from the log, and usually nothing ever does. Once the log would
 * cost as much as a copy, the writer copies after all. So lending can change only the time.
 *
 * Code that knows nothing of versions sees one more reference, and copies. */
#ifndef TSR_INTERP_VALUES_VERSION_H
#define TSR_INTERP_VALUES_VERSION_H

#include "interp/values/dict.h"

/* Whether a copy of the value could cost more than a version of it. */
bool is_worth_lending(Value value);

/* The value as it is now, as a VALUE_DEFERRED. It must be worth lending. */
Value version_of(Context *ctx, Value value);

bool is_version(Value value);

/* Whether nothing has been written since, so that recalling it costs nothing and cannot fail. */
bool is_idle_version(Value value);

/* The value that a version stands for, with whatever has been written since. Borrowed. */
Value version_present(Value version);

/* Replaces a VALUE_DEFERRED by its value, and leaves any other alone. On failure it stays. */
bool value_recall(Context *ctx, Value *holder);

/* Whether the owner of this one reference may write in place, through the functions below. */
bool is_exclusive(Value value);

/* ---- Writing. Each first replaces a container that is not exclusive by a copy. ---- */

/* The place of a list's item or of a dict's value, to be replaced or written into. NULL on failure.
 */
Value *container_open(Context *ctx, Value *container, int64_t position);

/* Readies a list for list_push, or a dict for new keys. */
bool container_open_end(Context *ctx, Value *container);

/* Keeps only `count` items of a list, from `first` on. */
bool list_trim(Context *ctx, Value *list, int64_t first, int64_t count);

/* A tensor that has been lent is written in place, through a header that no version holds. This
 * logs x[entries] and gives that header, or None where x itself is to be written. A write that has
 * moved the header's data has made the new x. */
Value tensor_for_writing(Context *ctx, Value x, int count, const Value *entries);

/* For string_extend: before an exclusive string grows, and after it has moved. */
bool version_note_length(Context *ctx, Value value);
void version_follow(Value value);

#endif
