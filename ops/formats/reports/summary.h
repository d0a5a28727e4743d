/* Listing a table that may be larger than memory. */
#ifndef TSR_OPS_FORMATS_REPORTS_SUMMARY_H
#define TSR_OPS_FORMATS_REPORTS_SUMMARY_H

#include "ops/formats/format.h"
#include "ops/formats/reports/statistics.h"

/* What file_load gives, but fit only for list_item: a large table of text is read in chunks, and
 * each column is replaced by a summary that has its layout and statistics, and no elements. */
Item *file_summarise(Context *ctx, const char *path, const FileOptions *options);

/* NULL unless the item is such a summary. */
const Statistics *summary_statistics(const Item *item);

#endif
