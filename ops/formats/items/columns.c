#include "ops/formats/items/columns.h"

#include "ops/formats/io/blame.h"
#include "ops/formats/items/member.h"
#include "ops/formats/items/texts.h"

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
