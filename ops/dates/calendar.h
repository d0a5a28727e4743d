/* The Gregorian calendar, which repeats every 400 years. Years are counted from March within, so
 * that the leap day comes last and the months' lengths follow one line. */
#ifndef TSR_OPS_DATES_CALENDAR_H
#define TSR_OPS_DATES_CALENDAR_H

#include "ops/dates/units.h"

enum { EPOCH_YEAR = 1970, DAY_SECONDS = 86400, CYCLE_DAYS = 146097, DAYS_BEFORE_EPOCH = 719468 };

typedef struct {
    int64_t year;
    int month, day; /* From 1. */
    int hour, minute, second, nanosecond;
} Civil;

/* So that a caller pays only for the fields that it reads, and divides by constants. */
#define SPECIALISED static inline __attribute__((always_inline))

/* The divisor is positive. */
static inline int64_t floor_quotient(int64_t a, int64_t divisor) {
    return a / divisor - (a % divisor < 0);
}

static inline int64_t floor_remainder(int64_t a, int64_t divisor) {
    return a % divisor + (a % divisor < 0 ? divisor : 0);
}

static inline int days_in_month(int64_t year, int month) {
    bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return month == 2 ? 28 + is_leap : 30 + (month + month / 8) % 2;
}

/* Past these years, days since 1970 would not fit. */
#define MAX_YEAR (INT64_MAX / 400)

static inline int64_t days_of_date(int64_t year, int month, int day) {
    year -= month <= 2;
    int64_t within = floor_remainder(year, 400);
    int64_t days = within * 365 + within / 4 - within / 100 + (153 * ((month + 9) % 12) + 2) / 5;
    return floor_quotient(year, 400) * CYCLE_DAYS + days + day - 1 - DAYS_BEFORE_EPOCH;
}

SPECIALISED Civil civil_of_days(int64_t days) {
    uint32_t quarters = 4 * (uint32_t)(floor_remainder(days, CYCLE_DAYS) + DAYS_BEFORE_EPOCH) + 3;
    uint32_t century = quarters / CYCLE_DAYS, rest = quarters % CYCLE_DAYS | 3;
    uint32_t day = rest % 1461 / 4, month = (5 * day + 2) / 153;
    int64_t year = floor_quotient(days, CYCLE_DAYS) * 400 + (100 * century + rest / 1461);
    return (Civil){.year = year + (month >= 10),
                   .month = (int)(month < 10 ? month + 3 : month - 9),
                   .day = (int)(day - (153 * month + 2) / 5 + 1)};
}

/* Monday is 0. */
static inline int weekday_of(const Civil *date) {
    return (int)floor_remainder(days_of_date(date->year % 400, date->month, date->day) + 3, 7);
}

/* From 1. */
static inline int day_of_year(const Civil *date) {
    int64_t year = date->year % 400;
    return (int)(days_of_date(year, date->month, date->day) - days_of_date(year, 1, 0));
}

SPECIALISED Civil civil_of_ticks(int64_t ticks, int64_t nanoseconds) {
    int64_t per_day = DAY_SECONDS * BILLION / nanoseconds;
    Civil civil = civil_of_days(floor_quotient(ticks, per_day));
    int64_t within = floor_remainder(ticks, per_day) * nanoseconds;
    int seconds = (int)(within / BILLION);
    civil.hour = seconds / 3600;
    civil.minute = seconds / 60 % 60;
    civil.second = seconds % 60;
    civil.nanosecond = (int)(within % BILLION);
    return civil;
}

/* Of any code but NaT. The cases are spelled out so that each divides by constants. */
SPECIALISED Civil civil_of(int64_t code, DateUnit unit) {
    switch (unit) {
    case UNIT_YEAR:
        return (Civil){.year = (int64_t)((uint64_t)code + EPOCH_YEAR), .month = 1, .day = 1};
    case UNIT_MONTH:
        return (Civil){.year = EPOCH_YEAR + floor_quotient(code, 12),
                       .month = 1 + (int)floor_remainder(code, 12),
                       .day = 1};
    case UNIT_WEEK: return civil_of_days((int64_t)((uint64_t)code * 7));
    case UNIT_HOUR: return civil_of_ticks(code, 3600 * BILLION);
    case UNIT_MINUTE: return civil_of_ticks(code, 60 * BILLION);
    case UNIT_SECOND: return civil_of_ticks(code, BILLION);
    case UNIT_MILLISECOND: return civil_of_ticks(code, 1000000);
    case UNIT_MICROSECOND: return civil_of_ticks(code, 1000);
    case UNIT_NANOSECOND: return civil_of_ticks(code, 1);
    default: return civil_of_days(code);
    }
}

static inline int64_t months_of(const Civil *date) {
    return (int64_t)(((uint64_t)date->year - EPOCH_YEAR) * 12 + date->month - 1);
}

#endif
