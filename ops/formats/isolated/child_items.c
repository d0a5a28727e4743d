/* What readers use to make items in a child. */
#include "ops/formats/io/blame.h"
#include "ops/formats/isolated/wire.h"

bool child_count_entry(Child *child, int depth) {
    enum { MOST_ENTRIES = 1 << 20, DEEPEST = 100 };
    child_expect_work(child, 0);
    if (++child->entries <= MOST_ENTRIES && depth <= DEEPEST) return true;
    return fail(child->ctx, "it is past the limit of %d entries, nested %d deep", MOST_ENTRIES,
                DEEPEST);
}

static Item *read_now(Child *child, ChildArray *array) {
    const StoredLayout *layout = &array->layout;
    if (layout->dtype == DTYPE_NONE) return array->read_whole(child, array);
    SCOPED_TENSOR numbers = tensor_vector(child->ctx, layout->dtype, layout->count);
    if (!numbers) return NULL;
    if (layout->count > 0) {
        const int64_t start[MAX_AXES] = {0};
        const void *read = array->read_box(child, array, start, layout->shape.sizes, numbers->data);
        if (!read) return NULL;
        memmove(numbers->data, read, (size_t)layout_bytes(layout));
    }
    return item_of_tensor(child->ctx, arrange_numbers(child->ctx, layout, numbers));
}

/* A process of its own would cost more than reading these with the listing. */
static bool is_small(const ChildArray *array) {
    enum { MOST_NUMBERS = 1024, MOST_TEXTS = 64 };
    const StoredLayout *layout = &array->layout;
    if (layout->dtype != DTYPE_NONE)
        return layout->count <= MOST_NUMBERS && array->offset == 0 && !layout->stored_type[0];
    return layout->coding == CODING_BYTES && layout->count <= MOST_TEXTS;
}

Item *child_member(Child *child, ChildArray *array, const char *key) {
    Item *item = is_small(array) ? read_now(child, array) : NULL;
    return item ? item : wire_array(child, array, key);
}

bool child_add_attribute(Child *child, Item *record, const char *owner, const char *name,
                         Item *value) {
    Context *ctx = child->ctx;
    SCOPED_ITEM owned = value;
    if (!value) return error_is_local(ctx);
    if (value->kind == ITEM_MEMBER) return true;
    SCOPED_TEXT key = {0};
    text_printf(&key, "%s%s%s", owner ? owner : "", owner ? "." : "", name);
    if (!record->metadata) record->metadata = item_new(ctx, ITEM_RECORD);
    return record->metadata && text_check(ctx, &key) &&
           record_put(ctx, record->metadata, bytes_of_text(&key), item_take(&owned));
}

static Item *nested_from(Child *child, const Shape *shape, int axis, int64_t position,
                         ElementAt element, const void *source) {
    if (axis == shape->ndim) return element(child, source, position);
    SCOPED_ITEM list = item_new(child->ctx, ITEM_LIST);
    for (int64_t i = 0; list && i < shape->sizes[axis]; i++) {
        Item *part =
            nested_from(child, shape, axis + 1, position * shape->sizes[axis] + i, element, source);
        if (!item_append(child->ctx, list, part)) return NULL;
    }
    return item_take(&list);
}

/* Elements that were never written take no room in a file, so its size does not bound them. */
Item *child_nested(Child *child, const Shape *shape, ElementAt element, const void *source) {
    enum { FREE = 1 << 20, PER_BYTE = 16 };
    double count = 1;
    for (int axis = 0; axis < shape->ndim && shape->sizes[axis] > 0; axis++)
        count *= (double)shape->sizes[axis];
    if (count > FREE + PER_BYTE * (double)child->input->bytes.length)
        return fail_null(child->ctx,
                         "it claims %.0f texts or cells, past the limit for a file of its size",
                         count);
    return nested_from(child, shape, 0, 0, element, source);
}
