/* For readers whose files hold strings among other things. */
#ifndef TSR_OPS_FORMATS_ITEMS_TEXTS_H
#define TSR_OPS_FORMATS_ITEMS_TEXTS_H

#include "ops/formats/items/item.h"

/* Bytes that are not UTF-8 are written with escapes, such as \xe9. */
void text_append_as_utf8(Text *text, Bytes bytes);
Item *item_of_any_bytes(Context *ctx, Bytes bytes);

/* Consumes a list. If it holds texts and nothing else, gives them as strings. */
Item *list_with_strings_packed(Context *ctx, Item *list);

/* Strings as a text vector. */
Tagged *text_of_strings(Context *ctx, const Item *strings);

/* Whether each item of a list is strings or is empty, and such a list as a batch of text. */
bool holds_lists_of_strings(const Item *list);
Tagged *text_batch_of_lists(Context *ctx, const Item *list);

/* Consumes a batch of text whose steps are single strings. Gives a list with strings for each
 * sequence, whose `tagged` is the batch. */
Item *item_of_text_batch(Context *ctx, Tagged *batch);

static inline bool item_is_text_batch(const Item *item) {
    return item->kind == ITEM_LIST && item->tagged;
}

#endif
