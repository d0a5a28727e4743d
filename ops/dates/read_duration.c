/* A duration: counts with their units, and then perhaps a clock's hours, minutes and seconds. */
#include "ops/dates/cursor.h"
#include "ops/dates/read.h"

typedef struct {
    Bytes rest;
    __int128 nanoseconds;
    DateUnit finest, coarsest;
} Total;

static bool add_term(Total *total, __int128 count, DateUnit unit) {
    total->nanoseconds += count * unit_info[unit].nanoseconds;
    if (unit > total->finest) total->finest = unit;
    if (unit < total->coarsest) total->coarsest = unit;
    return total->nanoseconds / BILLION < INT64_MAX;
}

static bool read_clock(Total *total, __int128 hours) {
    bool fits = add_term(total, hours, UNIT_HOUR);
    for (DateUnit unit = UNIT_MINUTE; fits && unit <= UNIT_SECOND && take(&total->rest, ':');
         unit++) {
        int64_t count;
        fits =
            take_digits(&total->rest, 2, &count) == 2 && count < 60 && add_term(total, count, unit);
    }
    if (!fits || total->finest != UNIT_SECOND || !take(&total->rest, '.')) return fits;
    int nanoseconds;
    total->finest = fraction_read(&total->rest, &nanoseconds);
    total->nanoseconds += nanoseconds;
    return true;
}

static bool read_term(Total *total) {
    Bytes *text = &total->rest;
    int64_t high, last;
    if (take_digits(text, 18, &high) == 0) return false;
    __int128 count = take_digits(text, 1, &last) ? (__int128)high * 10 + last : high;
    if (peek(*text, 0) == ':') return read_clock(total, count);
    skip_spaces(text);
    Bytes word = first_word(*text);
    *text = bytes_after(*text, word.length);
    DateUnit unit = unit_named(word);
    return unit != UNIT_COUNT && add_term(total, count, unit);
}

Reading duration_read(Bytes text) {
    skip_spaces(&text);
    if (is_gap_word(text)) return (Reading){.outcome = READ_GAP};
    bool is_negative = take(&text, '-');
    Total total = {.rest = text, .coarsest = UNIT_COUNT};
    do {
        if (!read_term(&total)) return (Reading){.outcome = READ_NOTHING};
        skip_spaces(&total.rest);
    } while (total.rest.length > 0);
    if (is_calendar_unit(total.coarsest) && !is_calendar_unit(total.finest))
        return (Reading){.outcome = READ_NOTHING};
    if (is_negative) total.nanoseconds = -total.nanoseconds;
    int32_t rest = (int32_t)((total.nanoseconds % BILLION + BILLION) % BILLION);
    return (Reading){(int64_t)((total.nanoseconds - rest) / BILLION), rest, total.finest,
                     READ_CLEAR};
}
