/* From the values between brackets to an Index. */
#include "interp/values/index_value.h"

#include "interp/values/convert.h"
#include "ops/index/spelling.h"

static bool add_number(Context *ctx, Index *index, Value number) {
    DType dtype = value_scalar(number).dtype;
    IndexEntry entry = {.kind = INDEX_INTEGER};
    if (!dtype_is_integer(dtype)) return fail_index_kind(ctx, number);
    return value_to_int(ctx, number, &entry.integer) && index_add(ctx, index, entry);
}

static bool add_tensor(Context *ctx, Index *index, Value value) {
    IndexEntry entry = {.kind = INDEX_TENSOR, .tensor = value_to_array(ctx, value)};
    return entry.tensor && index_add(ctx, index, entry);
}

bool fail_index_kind(Context *ctx, Value item) {
    if (item.kind == VALUE_BOOL) {
        fail(ctx, "a single bool cannot be an index");
        return hint(ctx, "a mask has a flag for each element; int(flag) gives position 0 or 1, and "
                         "x[None] adds an axis");
    }
    fail(ctx, "an index must be an integer, a slice, a mask or a tensor of integers, not %s",
         describe(item).text);
    return is_number(item) && hint(ctx, "int(i) converts it, and // divides to an integer");
}

static bool add_item(Context *ctx, Index *index, Value item) {
    switch (item.kind) {
    case VALUE_INT:
        return index_add(ctx, index, (IndexEntry){.kind = INDEX_INTEGER, .integer = item.integer});
    case VALUE_SLICE:
        return index_add(ctx, index,
                         (IndexEntry){.kind = INDEX_RANGE, .range = item.range->bounds});
    case VALUE_NONE: return index_add(ctx, index, (IndexEntry){.kind = INDEX_NEW_AXIS});
    case VALUE_ELLIPSIS: return index_add(ctx, index, (IndexEntry){.kind = INDEX_ELLIPSIS});
    case VALUE_STRING:
        return index_add_text(ctx, index, item.string->bytes, (size_t)item.string->length);
    case VALUE_TENSOR: return (is_number(item) ? add_number : add_tensor)(ctx, index, item);
    case VALUE_BATCH:
    case VALUE_LIST:
    case VALUE_RANGE: return add_tensor(ctx, index, item);
    default: return fail_index_kind(ctx, item);
    }
}

static bool add_items(Context *ctx, Index *index, int64_t count, const Value *items) {
    for (int64_t i = 0; i < count; i++) {
        if (!add_item(ctx, index, items[i])) return false;
    }
    return true;
}

/* A list as the whole index. Python would read a tuple as one entry per axis and a list as
 * positions along one, so numbers alone could mean either. Flags, and no items at all, can only
 * select. */
static bool add_whole_list(Context *ctx, Index *index, Value value) {
    const List *list = value.list;
    bool only_flags = true, only_numbers = true;
    for (int64_t i = 0; i < list->count; i++) {
        only_flags &= list->items[i].kind == VALUE_BOOL;
        only_numbers &= is_number(list->items[i]) || list->items[i].kind == VALUE_LIST;
    }
    if (only_flags) return add_tensor(ctx, index, value);
    if (!only_numbers) return add_items(ctx, index, list->count, list->items);
    fail(ctx, "a list of numbers as an index could mean one position per axis, or several rows");
    return hint(ctx, "write x[*i] for one position per axis, or x[array(i)] for rows");
}

bool index_from_values(Context *ctx, int count, const Value *items, Index *index) {
    index->count = 0;
    bool ok = count == 1 && items[0].kind == VALUE_LIST ? add_whole_list(ctx, index, items[0])
                                                        : add_items(ctx, index, count, items);
    if (!ok) index_clear(index);
    return ok;
}

static bool read_bound(Context *ctx, Value bound, int64_t *result) {
    if (bound.kind == VALUE_INT) *result = bound.integer;
    if (bound.kind == VALUE_INT || is_none(bound) || value_to_int(ctx, bound, result)) return true;
    fail(ctx, "a slice's bounds must be integers, not %s", describe(bound).text);
    return is_number(bound) && hint(ctx, "int(i) converts it, and // divides to an integer");
}

Value slice_of_bounds(Context *ctx, Value start, Value stop, Value step) {
    Range range = {!is_none(start), !is_none(stop), 0, 0, 1};
    if (!read_bound(ctx, start, &range.start) || !read_bound(ctx, stop, &range.stop) ||
        !read_bound(ctx, step, &range.step)) {
        return FAILED;
    }
    if (range.step == 0) return fail_value(ctx, "the step of a slice cannot be zero");
    return value_slice(ctx, range);
}
