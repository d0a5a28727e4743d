/* The parts of a date. */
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

#endif
