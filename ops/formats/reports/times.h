/* What the reports say about dates and durations. */
#ifndef TSR_OPS_FORMATS_REPORTS_TIMES_H
#define TSR_OPS_FORMATS_REPORTS_TIMES_H

#include "ops/formats/reports/difference.h"

/* The extremes are of those that are not NaT, and are NaT if all are. */
typedef struct {
    int64_t gaps, min, max;
} TimeRange;

/* For an item whose layout has a tag. */
bool item_time_range(Context *ctx, const Item *item, TimeRange *range);

/* One as text. */
Item *cell_of_time(Context *ctx, const Tag *tag, int64_t code);

#endif
