/* Where two files or values differ, as a table with a row for each name that does; see report.h. */
#ifndef TSR_OPS_FORMATS_REPORTS_COMPARISON_H
#define TSR_OPS_FORMATS_REPORTS_COMPARISON_H

#include "ops/formats/reports/difference.h"
#include "ops/formats/reports/report.h"

typedef struct {
    int64_t names;      /* In either. */
    int64_t unreadable; /* Members whose row has an error as its problem. */
    double largest_gap;
} ComparisonTotals;

/* The columns are name and problem, then for arrays of one shape differing and size, of the
 * worst element its index, a, b and gap, and of all of them rel_l2 and cosine. Dtypes play no part.
 */
Item *compare_items(Context *ctx, const Item *a, const Item *b, Tolerance tolerance,
                    ComparisonTotals *totals);

/* Orders the rows by rel_l2, from the largest. Those that have none come first. */
bool sort_comparison(Context *ctx, Item *report);

#endif
