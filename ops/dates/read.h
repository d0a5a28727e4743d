/* Reading one string. All of it is for any thread. */
#ifndef TSR_OPS_DATES_READ_H
#define TSR_OPS_DATES_READ_H

#include "ops/dates/calendar.h"

typedef enum {
    READ_GAP, /* Nothing, or a word such as NaT or NA. */
    READ_CLEAR,
    READ_DAY_FIRST, /* As in 25/03/2024. */
    READ_MONTH_FIRST,
    READ_EITHER_WAY, /* 03/04/2024, which was read in the order asked for. */
    READ_NO_SUCH_TIME,
    READ_NOTHING,
    READ_OUTCOMES
} ReadOutcome;

/* Time since the start of 1970, or a duration, in which a month has its average length. */
typedef struct {
    int64_t seconds;
    int32_t nanoseconds; /* Not negative. */
    uint8_t unit;        /* The finest that was written. */
    uint8_t outcome;
} Reading;

/* ISO 8601, and what spreadsheets and logs write: 2024/03/25, 25.03.24, 3/25/2024 1:30 PM,
 * 25-Mar-24, March 25th, 2024, and the forms of e-mail and ctime. */
Reading date_read(Bytes text, bool day_first);

/* By strptime's format, in which %f is the fraction of a second (format.c). */
Reading date_read_as(Bytes text, const char *format);

/* Fails on a format that date_read_as cannot take. */
bool check_reading_format(Context *ctx, const char *format);

Reading duration_read(Bytes text);

/* ---- For the readers themselves ---- */

bool is_gap_word(Bytes text);

/* The reading of a local time that is `offset` seconds ahead of UTC. */
Reading reading_of(const Civil *time, int offset, DateUnit unit);

/* Takes the digits of a fraction of a second from the start of the text. Gives their unit. */
DateUnit fraction_read(Bytes *text, int *nanoseconds);

#endif
