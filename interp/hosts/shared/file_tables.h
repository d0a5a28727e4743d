/* Listings and comparisons as a person reads them: a table without its blank columns, and a line
 * that sums it up. */
#ifndef TSR_INTERP_HOSTS_SHARED_FILE_TABLES_H
#define TSR_INTERP_HOSTS_SHARED_FILE_TABLES_H

#include "interp/runtime/interp.h"
#include "ops/formats/reports/comparison.h"
#include "ops/formats/reports/listing.h"

/* These two take the columns out of the report. */
bool show_listing(Interp *interp, Item *report, const ListingTotals *totals);
bool show_comparison(Interp *interp, Item *report, const ComparisonTotals *totals);

/* Names one of several files. */
bool show_heading(Interp *interp, const char *path, bool is_first);

#endif
