/* The tables that `info` and `compare` give: records of lists, in which None is a blank cell. */
#ifndef TSR_OPS_FORMATS_REPORTS_REPORT_H
#define TSR_OPS_FORMATS_REPORTS_REPORT_H

#include "ops/formats/items/item.h"

/* A table with these columns and no rows. */
Item *report_new(Context *ctx, int count, const char *const *names);

/* Adds a row. Consumes one cell for each column. */
bool report_add(Context *ctx, Item *report, Item *const *cells);

static inline int64_t report_rows(const Item *report) {
    return report->items[0]->count;
}

Item *cell_of_string(Context *ctx, const char *string);
Item *cell_of_count(Context *ctx, int64_t count);
Item *cell_of_shape(Context *ctx, const Shape *shape);

/* A row's name is its path through records and lists, as in `layers[2].bias`. Appends the step to
 * one item, and gives the length to go back to with path_leave. */
int64_t path_enter(Text *path, const Item *whole, int64_t position);
void path_leave(Text *path, int64_t length);

#endif
