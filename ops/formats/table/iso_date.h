/* Dates as programs write them, read in place. Any other spelling is for ops/dates/. Any thread may
 * call these. */
#ifndef TSR_OPS_FORMATS_TABLE_ISO_DATE_H
#define TSR_OPS_FORMATS_TABLE_ISO_DATE_H

#include "ops/dates/dates.h"

/* Reads 2024-03-25, and any time such as T13:30, " 13:30:05.250Z" or T13:30:05+01:00 after it, as a
 * count of `unit`, which is from days to nanoseconds. Gives the place after it. Gives NULL if there
 * is no such date, or if it is finer than the unit or beyond its range. */
const char *scan_iso_date(const char *at, const char *end, DateUnit unit, int64_t *code);

/* The coarsest unit in which that reads all of the text, or else UNIT_GENERIC. */
DateUnit iso_date_unit(Bytes text);

#endif
