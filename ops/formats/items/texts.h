/* For readers whose files hold strings among other things. */
#ifndef TSR_OPS_FORMATS_ITEMS_TEXTS_H
#define TSR_OPS_FORMATS_ITEMS_TEXTS_H

#include "ops/formats/items/item.h"

/* Bytes that are not UTF-8 are written with escapes, such as \xe9. */
void text_append_as_utf8(Text *text, Bytes bytes);
Item *item_of_any_bytes(Context *ctx, Bytes bytes);

/* Consumes a list. If it holds texts and nothing else, gives them as strings. */
Item *list_with_strings_packed(Context *ctx, Item *list);

#endif
