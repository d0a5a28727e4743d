/* The parts of a date, and the start of its period. */
#ifndef TSR_OPS_DATES_FIELDS_H
#define TSR_OPS_DATES_FIELDS_H

#include "ops/dates/dates.h"

typedef enum {
    FIELD_YEAR,
    FIELD_MONTH,
    FIELD_DAY,
    FIELD_HOUR,
    FIELD_MINUTE,
    FIELD_SECOND,
    FIELD_WEEKDAY, /* Monday is 0. */
    FIELD_DAY_OF_YEAR
} DateField;

/* As int64, in which NaT stays NaT. x holds dates, and may be a batch. */
Tensor *dates_field(Context *ctx, Tagged *x, DateField field);

/* Each date rounded down to a multiple of `step` > 0 from `origin`, which are in its unit. */
Tagged *dates_floored(Context *ctx, Tagged *x, int64_t origin, int64_t step);

#endif
