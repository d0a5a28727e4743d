#include "ops/formats/items/texts.h"

void text_append_as_utf8(Text *text, Bytes bytes) {
    (bytes_are_utf8(bytes) ? text_append : text_append_visibly)(text, bytes);
}

Item *item_of_any_bytes(Context *ctx, Bytes bytes) {
    SCOPED_ITEM item = item_new(ctx, ITEM_TEXT);
    if (!item) return NULL;
    text_append_as_utf8(&item->text, bytes);
    return text_check(ctx, &item->text) ? item_take(&item) : NULL;
}

Item *list_with_strings_packed(Context *ctx, Item *list) {
    if (!list || list->count == 0) return list;
    for (int64_t i = 0; i < list->count; i++) {
        if (list->items[i]->kind != ITEM_TEXT) return list;
    }
    SCOPED_ITEM texts = list;
    SCOPED_ITEM strings = item_new(ctx, ITEM_STRINGS);
    for (int64_t i = 0; strings && i < texts->count; i++) {
        text_append(&strings->text, bytes_of_text(&texts->items[i]->text));
        if (!strings_end_one(ctx, strings)) return NULL;
    }
    return item_take(&strings);
}
