/* Dates and durations as NumPy spells them. */
#include "ops/dates/calendar.h"

#include <inttypes.h>
#include <stdio.h>

static char *put_digits(char *at, int value, int digits) {
    for (int i = digits - 1; i >= 0; i--, value /= 10) at[i] = (char)('0' + value % 10);
    return at + digits;
}

static char *put_field(char *at, char separator, int value, int digits) {
    *at = separator;
    return put_digits(at + 1, value, digits);
}

int date_write(char text[DATE_TEXT_SIZE], const Tag *tag, int64_t code) {
    DateUnit unit = tag->unit;
    if (code == NAT) return snprintf(text, DATE_TEXT_SIZE, "NaT");
    if (is_timedelta_tag(tag))
        return snprintf(text, DATE_TEXT_SIZE, "%" PRId64 " %s", code, unit_info[unit].plural);
    Civil time = civil_of(code, unit);
    char *at = time.year >= 0 && time.year <= 9999
                   ? put_digits(text, (int)time.year, 4)
                   : text + snprintf(text, DATE_TEXT_SIZE, "%04" PRId64, time.year);
    if (unit >= UNIT_MONTH) at = put_field(at, '-', time.month, 2);
    if (unit >= UNIT_WEEK) at = put_field(at, '-', time.day, 2);
    if (unit >= UNIT_HOUR) at = put_field(at, 'T', time.hour, 2);
    if (unit >= UNIT_MINUTE) at = put_field(at, ':', time.minute, 2);
    if (unit >= UNIT_SECOND) at = put_field(at, ':', time.second, 2);
    if (unit > UNIT_SECOND) {
        int ticks = (int)(time.nanosecond / unit_info[unit].nanoseconds);
        at = put_field(at, '.', ticks, 3 * (int)(unit - UNIT_SECOND));
    }
    *at = '\0';
    return (int)(at - text);
}
