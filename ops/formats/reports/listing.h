/* What a file or a value holds, as a table with a row for each array; see report.h. */
#ifndef TSR_OPS_FORMATS_REPORTS_LISTING_H
#define TSR_OPS_FORMATS_REPORTS_LISTING_H

#include "ops/formats/reports/report.h"

typedef struct {
    int64_t arrays, elements, bytes;
    int64_t unreadable; /* Members whose row has an error as its note. */
} ListingTotals;

/* The columns are name, dtype, shape and size, then with statistics nan, inf, min, max, mean and
 * std, and last a note. A file's metadata follows as rows of the dtype "metadata". Without
 * statistics, only headers are read. */
Item *list_item(Context *ctx, const Item *item, bool with_statistics, ListingTotals *totals);

#endif
