/* What the reports say about dates and durations. */
#ifndef TSR_OPS_FORMATS_REPORTS_TIMES_H
#define TSR_OPS_FORMATS_REPORTS_TIMES_H

#include "ops/formats/reports/difference.h"

/* Counts the NaTs of an item whose layout has that tag, and spells the range of the rest. */
bool describe_times(Context *ctx, const Item *item, const Tag *tag, int64_t *gaps, Text *range);

/* For two of one kind and shape, in any units; text will do too. NaT agrees with NaT. The result
 * has the count, and the index and codes of the first that differs. */
bool find_tagged_difference(Context *ctx, Tagged *a, Tagged *b, Difference *result);

/* One element as text. */
Item *cell_of_code(Context *ctx, const Tagged *x, int64_t code);

#endif
