#include "ops/formats/items/columns.h"

#include "ops/formats/io/blame.h"
#include "ops/formats/items/member.h"
#include "ops/formats/items/texts.h"
#include "ops/offsets.h"
#include "ops/view.h"

static Item *read_parts(Context *ctx, const Item *whole) {
    SCOPED_ITEM copy = item_new(ctx, whole->kind);
    for (int64_t i = 0; copy && i < whole->count; i++) {
        Item *part = keep_going(ctx) ? columns_read(ctx, whole->items[i]) : NULL;
        if (!(whole->kind == ITEM_LIST ? item_append(ctx, copy, part)
                                       : record_put(ctx, copy, item_name(whole->items[i]), part)))
            return NULL;
    }
    return item_take(&copy);
}

Item *columns_read(Context *ctx, const Item *item) {
    if (item->tagged) return item_of_tagged(ctx, tagged_retain(item->tagged));
    if (item->count > 0 && holds_lists_of_strings(item))
        return item_of_tagged(ctx, text_batch_of_lists(ctx, item));
    switch (item->kind) {
    case ITEM_NONE: return item_new(ctx, ITEM_NONE);
    case ITEM_NUMBER: return item_of_number(ctx, item->number);
    case ITEM_TENSOR: return item_of_tensor(ctx, tensor_retain(item->tensor));
    case ITEM_TEXT: return item_of_text(ctx, bytes_of_text(&item->text));
    case ITEM_STRINGS: return item_of_tagged(ctx, text_of_strings(ctx, item));
    case ITEM_MEMBER: {
        SCOPED_ITEM read = member_read(ctx, item->member);
        return read ? columns_read(ctx, read) : NULL;
    }
    default: return read_parts(ctx, item);
    }
}

static int64_t record_rows(Context *ctx, const Item *record) {
    int64_t rows = 0;
    for (int64_t i = 0; i < record->count; i++) {
        Quoted name = in_quotes(item_name(record->items[i]));
        int64_t own = item_rows(ctx, record->items[i]);
        if (own < 0) blame(ctx, "the column %s", name.text);
        if (own >= 0 && i > 0 && own != rows)
            fail(ctx, "the columns differ in length: %s has %lld row%s, and %s has %lld",
                 in_quotes(item_name(record->items[0])).text, (long long)rows, plural_s(rows),
                 name.text, (long long)own);
        if (own < 0 || (i > 0 && own != rows)) return -1;
        rows = own;
    }
    return rows;
}

int64_t item_rows(Context *ctx, const Item *item) {
    if (item->kind == ITEM_RECORD) return record_rows(ctx, item);
    if (item->kind == ITEM_LIST || item->kind == ITEM_STRINGS) return item->count;
    Shape shape = item_array(item) ? tensor_shape(item_array(item)) : (Shape){0};
    if (shape.ndim > 0) return shape.sizes[0];
    fail(ctx, "%s has no rows", item_array(item) ? "a single value" : item_noun(item));
    return -1;
}

Tensor *array_rows(Context *ctx, Tensor *x, int64_t first, int64_t count) {
    if (!tensor_is_batch(x)) return tensor_narrow(ctx, x, 0, first, count);
    if (count == batch_count(x)) return tensor_retain(x);
    const int64_t *bounds = batch_offsets(x) + first;
    SCOPED_TENSOR offsets = offsets_new(ctx, count);
    for (int64_t i = 0; offsets && i <= count; i++) integers_of(offsets)[i] = bounds[i] - bounds[0];
    SCOPED_TENSOR steps =
        offsets ? tensor_narrow(ctx, x, 0, bounds[0], bounds[count] - bounds[0]) : NULL;
    return steps ? batch_from_offsets(ctx, steps, offsets) : NULL;
}

Item *columns_rows(Context *ctx, const Item *item, int64_t first, int64_t count) {
    if (item->kind == ITEM_MEMBER) return item_of_member(ctx, member_retain(item->member));
    if (item_array(item)) {
        Tensor *rows = array_rows(ctx, item_array(item), first, count);
        return item->tagged ? item_of_tagged(ctx, tagged_like(ctx, item->tagged, rows))
                            : item_of_tensor(ctx, rows);
    }
    SCOPED_ITEM part = item_new(ctx, item->kind);
    for (int64_t i = 0; part && i < (item->kind == ITEM_LIST ? count : item->count); i++) {
        if (!(item->kind == ITEM_LIST
                  ? item_append(ctx, part, columns_read(ctx, item->items[first + i]))
                  : record_put(ctx, part, item_name(item->items[i]),
                               columns_rows(ctx, item->items[i], first, count))))
            return NULL;
    }
    return item_take(&part);
}
