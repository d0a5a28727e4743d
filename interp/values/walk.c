/* Going through the items of a value, as `for` does. */
#include "interp/values/dict.h"
#include "interp/values/list.h"
#include "interp/values/object.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"
#include "ops/base/unicode.h"

static int64_t length_or_negative(Value value) {
    switch (value.kind) {
    case VALUE_LIST: return value.list->count;
    case VALUE_DICT: return value.dict->count;
    case VALUE_STRING: return value.string->characters;
    case VALUE_RANGE: return range_length(value.range);
    case VALUE_BATCH: return batch_count(value.tensor);
    case VALUE_TENSOR: return value.tensor->ndim ? value.tensor->shape[0] : -1;
    case VALUE_TRACED:
        return has_axes(primal_of(value)) ? value_shape(primal_of(value)).sizes[0] : -1;
    case VALUE_TAGGED: return length_or_negative(codes_value(value.tagged));
    default: return -1;
    }
}

bool value_length(Context *ctx, Value value, int64_t *length) {
    *length = length_or_negative(value);
    return *length >= 0 || fail(ctx, "%s has no length", describe(value).text);
}

static bool has_items_within(Value value) {
    return is_iterator(value) || (value.kind == VALUE_OBJECT && value.object->type->iterate);
}

/* The count must be known, so all the items are taken at once. The object keeps them, with those
 * of any walk that may still be going on. */
static bool start_on_object(Context *ctx, Walk *walk, Value source) {
    Value items = value_to_list(ctx, source), *drained = &source.object->drained;
    if (failed(items)) return false;
    Value both = list_of(ctx, 2, (Value[]){items, drained->kind ? value_retain(*drained) : NONE});
    if (failed(both)) return false;
    value_release(*drained);
    *drained = both;
    return walk_start(ctx, walk, items);
}

bool walk_start_lazily(Context *ctx, Walk *walk, Value *source) {
    while (has_items_within(*source) && !is_iterator(*source)) {
        Value object = *source;
        *source = object.object->type->iterate(object.object);
        value_release(object);
    }
    *walk = (Walk){.source = *source};
    return is_iterator(*source) || walk_start(ctx, walk, *source);
}

static Value fail_resized(Context *ctx, Value source) {
    return fail_value(ctx, "%s changed size while its items were being gone through",
                      describe(source).text);
}

Value walk_step(Context *ctx, Walk *walk) {
    Value source = walk->source;
    if (source.kind == VALUE_LIST) {
        const List *list = source.list;
        return walk->position < list->count ? value_retain(list->items[walk->position++]) : UNBOUND;
    }
    if (source.kind == VALUE_OBJECT) return source.object->type->next(source.object);
    if (source.kind == VALUE_DICT && source.dict->count != walk->count)
        return fail_resized(ctx, source);
    return walk->position < walk->count ? walk_next(ctx, walk) : UNBOUND;
}

bool walk_start(Context *ctx, Walk *walk, Value source) {
    if (has_items_within(source)) return start_on_object(ctx, walk, source);
    *walk = (Walk){.source = source, .count = length_or_negative(source)};
    if (walk->count >= 0) return true;
    if (failed(source)) return false;
    fail(ctx, "%s has no items to go through", describe(source).text);
    return source.kind == VALUE_INT &&
           hint(ctx, "to count, write range(%s)", scalar_text(value_scalar(source)).text);
}

static Value next_character(Context *ctx, Walk *walk) {
    const String *string = walk->source.string;
    int64_t start = walk->byte++;
    while (character_continues(string->bytes[walk->byte])) walk->byte++;
    return value_string_bytes(ctx, string->bytes + start, (size_t)(walk->byte - start));
}

static Value row_of(Context *ctx, Tensor *x, int64_t position) {
    if (tensor_is_batch(x)) {
        const int64_t *bounds = batch_offsets(x) + position;
        return value_of_tensor(tensor_narrow(ctx, x, 0, bounds[0], bounds[1] - bounds[0]));
    }
    if (x->ndim == 1) return value_of_scalar(ctx, tensor_get(x, position));
    return value_of_tensor(tensor_pick(ctx, x, 0, position));
}

Value walk_next(Context *ctx, Walk *walk) {
    Value source = walk->source;
    int64_t position = walk->position++;
    if ((source.kind == VALUE_LIST || source.kind == VALUE_DICT || source.kind == VALUE_TENSOR) &&
        position >= length_or_negative(source))
        return fail_resized(ctx, source);
    switch (source.kind) {
    case VALUE_LIST: return value_retain(source.list->items[position]);
    case VALUE_DICT: return value_retain(source.dict->entries[position].key);
    case VALUE_STRING: return next_character(ctx, walk);
    case VALUE_RANGE: {
        const Range *bounds = &source.range->bounds;
        return value_int(
            (int64_t)((uint64_t)bounds->start + (uint64_t)position * (uint64_t)bounds->step));
    }
    case VALUE_TRACED: return traced_subscript(ctx, source, 1, (Value[]){value_int(position)});
    case VALUE_TAGGED: return tagged_row(ctx, source.tagged, position);
    default: return row_of(ctx, source.tensor, position);
    }
}
