/* What the reports say about dates and durations. */
#ifndef TSR_OPS_FORMATS_REPORTS_TIMES_H
#define TSR_OPS_FORMATS_REPORTS_TIMES_H

#include "ops/formats/reports/difference.h"

/* Counts the NaTs of an item whose layout has that tag, and spells the range of the rest. */
bool describe_times(Context *ctx, const Item *item, const Tag *tag, int64_t *gaps, Text *range);

#endif
