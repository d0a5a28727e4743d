/* Where values pass between tsr's meaning and Python's. Python code holds shared tensors, lists and
 * dicts, which it writes in place whoever else holds them. */
#ifndef TSR_INTERP_VALUES_SHARING_H
#define TSR_INTERP_VALUES_SHARING_H

#include "interp/values/dict.h"

/* What becomes of a tensor that is shared already, and so a view of one that Python code holds. */
typedef enum {
    SHARE_KEEPS_VIEWS,
    SHARE_COPIES_VIEWS, /* For a result that NumPy would have made anew. */
    SHARE_AS_NUMPY      /* The same, and its numbers are NumPy's scalars. */
} Sharing;

/* Consumes a result, and gives it as Python code holds it: each tensor and dict in it is shared,
 * after a copy if tsr code can still see it. Lists stay as they are, so an unshared one is a tuple.
 */
Value value_share(Context *ctx, Value value, Sharing sharing);

/* Consumes a value, and gives it with nothing in it that Python code can change. Sets, and dicts
 * with keys that tsr lacks, stay shared. */
Value value_snapshot(Context *ctx, Value value);

/* An empty shared list or dict. */
Value shared_list_new(Context *ctx, int64_t capacity);
Value shared_dict_new(Context *ctx, bool is_set);

static inline bool is_shared(Value value) {
    switch (value.kind) {
    case VALUE_TENSOR:
    case VALUE_BATCH: return value.tensor->shared;
    case VALUE_LIST: return value.list->shared;
    case VALUE_DICT: return value.dict->shared;
    default: return false;
    }
}

#endif
