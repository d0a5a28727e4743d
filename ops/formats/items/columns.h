/* For formats that store a record of columns as a table. */
#ifndef TSR_OPS_FORMATS_ITEMS_COLUMNS_H
#define TSR_OPS_FORMATS_ITEMS_COLUMNS_H

#include "ops/formats/items/item.h"

/* The numbers or codes of an item that is an array, or NULL. */
static inline Tensor *item_array(const Item *item) {
    return item->tagged ? item->tagged->codes : item->kind == ITEM_TENSOR ? item->tensor : NULL;
}

/* A copy that shares the arrays, in which each member has been read, and lists of lists of strings
 * are batches. */
Item *columns_read(Context *ctx, const Item *item);

/* For an item with no members: the number of rows of a column, or of a record of equally long
 * columns. Anything else is an error that names the column, and gives -1. */
int64_t item_rows(Context *ctx, const Item *item);

/* Some rows, which must be in range, of a tensor or batch, and of a column or a record of them. A
 * member stays whole. */
Tensor *array_rows(Context *ctx, Tensor *x, int64_t first, int64_t count);
Item *columns_rows(Context *ctx, const Item *item, int64_t first, int64_t count);

#endif
