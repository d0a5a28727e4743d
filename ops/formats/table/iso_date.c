#include "ops/formats/table/iso_date.h"

#include "ops/base/decimal.h"
#include "ops/dates/read.h"

/* Negative unless both are digits. */
static inline int two_digits(const char *at) {
    return is_digit(at[0]) && is_digit(at[1]) ? 10 * (at[0] - '0') + (at[1] - '0') : -1;
}

/* HH:MM as seconds, or else negative. */
static inline int clock_seconds(const char *at) {
    int hour = two_digits(at), minute = two_digits(at + 3);
    return at[2] != ':' || (unsigned)hour > 23 || (unsigned)minute > 59 ? -1
                                                                        : 3600 * hour + 60 * minute;
}

static const char *scan_zone(const char *at, const char *end, int64_t *seconds) {
    if (at < end && *at == 'Z') return at + 1;
    int offset = end - at >= 6 && (*at == '+' || *at == '-') ? clock_seconds(at + 1) : -1;
    if (offset < 0) return at;
    *seconds -= *at == '+' ? offset : -offset;
    return at + 6;
}

/* Takes the place of the hour, which is known to be there with its minute. */
static const char *scan_time(const char *at, const char *end, DateUnit unit, int64_t *seconds,
                             int *nanoseconds) {
    *seconds += clock_seconds(at);
    at += 5;
    if (end - at >= 3 && *at == ':') {
        int second = two_digits(at + 1);
        if (unit < UNIT_SECOND || (unsigned)second > 59) return NULL;
        *seconds += second;
        at += 3;
        if (end - at >= 2 && *at == '.' && is_digit(at[1])) {
            Bytes rest = bytes_between(at + 1, end);
            if (fraction_read(&rest, nanoseconds) > unit) return NULL;
            at = rest.start;
        }
    }
    return scan_zone(at, end, seconds);
}

const char *scan_iso_date(const char *at, const char *end, DateUnit unit, int64_t *code) {
    if (end - at < 10 || at[4] != '-' || at[7] != '-') return NULL;
    int century = two_digits(at), year = two_digits(at + 2);
    int month = two_digits(at + 5), day = two_digits(at + 8);
    if ((century | year) < 0 || month < 1 || month > 12 || day < 1) return NULL;
    year += 100 * century;
    if (day > 28 && day > days_in_month(year, month)) return NULL;
    *code = days_of_date(year, month, day);
    at += 10;
    if (unit == UNIT_DAY) return at;
    int64_t seconds = *code * DAY_SECONDS;
    int nanoseconds = 0;
    if (end - at >= 6 && (*at == 'T' || *at == ' ') && clock_seconds(at + 1) >= 0)
        at = scan_time(at + 1, end, unit, &seconds, &nanoseconds);
    if (unit <= UNIT_SECOND) {
        *code = unit == UNIT_SECOND ? seconds : seconds / 60;
        return at;
    }
    int tick = (int)unit_info[unit].nanoseconds;
    bool overflows = __builtin_mul_overflow(seconds, (int)BILLION / tick, code) ||
                     __builtin_add_overflow(*code, nanoseconds / tick, code);
    return overflows || *code == NAT ? NULL : at;
}

DateUnit iso_date_unit(Bytes text) {
    for (DateUnit unit = UNIT_DAY; unit < UNIT_COUNT; unit++) {
        if (unit != UNIT_HOUR &&
            scan_iso_date(text.start, bytes_end(text), unit, &(int64_t){0}) == bytes_end(text))
            return unit;
    }
    return UNIT_GENERIC;
}
