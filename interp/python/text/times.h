/* Dates and durations as NumPy 2 writes them. The caller checks `out`. */
#ifndef TSR_INTERP_PYTHON_TEXT_TIMES_H
#define TSR_INTERP_PYTHON_TEXT_TIMES_H

#include "ops/dates/dates.h"

/* What stands for one in an array: a date in quotes, or a duration's count. */
typedef struct {
    char text[DATE_TEXT_SIZE + 2];
} TimeElement;

TimeElement time_element(const Tag *tag, int64_t code);

/* The repr of a single one, and of its dtype. */
void python_add_time(Text *out, const Tag *tag, int64_t code);
void python_add_time_dtype(Text *out, const Tag *tag);

#endif
