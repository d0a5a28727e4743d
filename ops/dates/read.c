/* A date with no format: up to three fields, whose sizes and names tell their order, then a time of
 * day and a zone. */
#include "ops/dates/read.h"

#include "ops/dates/cursor.h"

static const char *const month_names[] = {"january",  "february", "march",  "april",     "may",
                                          "june",     "july",     "august", "september", "october",
                                          "november", "december", NULL};
static const char *const weekday_names[] = {"monday", "tuesday",  "wednesday", "thursday",
                                            "friday", "saturday", "sunday",    NULL};

enum { MOST_YEAR_DIGITS = 10, FIRST_SHORT_YEAR = 69 };

typedef struct {
    int64_t value;
    int digits; /* 0 for the name of a month. */
} Field;

typedef struct {
    Bytes rest;
    Field fields[3];
    int count, offset;
    char separator; /* The first. */
    Civil time;
    DateUnit unit;
} Parser;

bool is_gap_word(Bytes text) {
    static const char *const words[] = {"", "nat", "nan", "na", "n/a", "#n/a", "null", "none"};
    for (size_t i = 0; !is_digit_at(text, 0) && i < COUNT_OF(words); i++) {
        if ((size_t)text.length == strlen(words[i]) &&
            strncasecmp(text.start, words[i], text.length) == 0)
            return true;
    }
    return false;
}

Reading reading_of(const Civil *time, int offset, DateUnit unit) {
    bool exists = time->month >= 1 && time->month <= 12 && time->day >= 1 &&
                  time->day <= days_in_month(time->year, time->month) && time->hour < 24 &&
                  time->minute < 60 && time->second < 60;
    if (!exists) return (Reading){.outcome = READ_NO_SUCH_TIME};
    int within = (time->hour * 60 + time->minute) * 60 + time->second - offset;
    if (offset % 3600 != 0 && unit < UNIT_MINUTE) unit = UNIT_MINUTE;
    return (Reading){days_of_date(time->year, time->month, time->day) * DAY_SECONDS + within,
                     time->nanosecond, unit, READ_CLEAR};
}

DateUnit fraction_read(Bytes *text, int *nanoseconds) {
    int64_t value;
    int digits = take_digits(text, 9, &value);
    for (int i = digits; i < 9; i++) value *= 10;
    while (is_digit_at(*text, 0)) *text = bytes_after(*text, 1);
    *nanoseconds = (int)value;
    return UNIT_SECOND + (digits + 2) / 3;
}

/* ---- The day ---- */

/* A name or its first three letters or more. Gives its number from 1, or 0. */
static int take_name(Bytes *text, const char *const *names) {
    Bytes word = first_word(*text);
    for (int i = 0; word.length >= 3 && names[i]; i++) {
        if (strncasecmp(word.start, names[i], word.length) != 0) continue;
        *text = bytes_after(*text, word.length);
        take(text, '.');
        return i + 1;
    }
    return 0;
}

static bool take_field(Bytes *text, Field *field) {
    field->digits = take_digits(text, 14, &field->value);
    if (field->digits == 0) return (field->value = take_name(text, month_names)) != 0;
    if (peek(*text, 0) >= 'A') {
        (void)(take_word(text, "st") || take_word(text, "nd") || take_word(text, "rd") ||
               take_word(text, "th"));
    }
    return peek(*text, 0) != ':' && !is_digit_at(*text, 0);
}

static void read_fields(Parser *parser) {
    for (Bytes next = parser->rest;
         parser->count < 3 && take_field(&next, &parser->fields[parser->count]);) {
        parser->rest = next;
        if (parser->count++ == 0) parser->separator = peek(next, 0);
        (void)(take(&next, '-') || take(&next, '/') || take(&next, '.') || take(&next, ','));
        skip_spaces(&next);
    }
}

/* 20240325, perhaps with the time of day run on. */
static void split_run_of_digits(Parser *parser, Bytes start) {
    static const int widths[] = {4, 2, 2};
    for (parser->count = 0; parser->count < 3; parser->count++) {
        Field *field = &parser->fields[parser->count];
        field->digits = take_digits(&start, widths[parser->count], &field->value);
    }
    parser->rest = start;
}

static bool is_long_year(Field field) {
    return field.digits > 2 && field.digits <= MOST_YEAR_DIGITS;
}

static bool set_date(Parser *parser, Field year, Field month, Field day) {
    if (year.digits == 2) year.value += year.value < FIRST_SHORT_YEAR ? 2000 : 1900;
    parser->time.year = year.value;
    parser->time.month = (int)month.value;
    parser->time.day = (int)day.value;
    return (year.digits == 2 || is_long_year(year)) && month.digits <= 2 && day.digits >= 1 &&
           day.digits <= 2;
}

/* Two numbers and a year. With dashes, 24-03-15 could as well start with the year. */
static ReadOutcome place_numbers(Parser *parser, bool day_first) {
    const Field *f = parser->fields;
    if (f[2].digits == 2 && parser->separator == '-') return READ_NOTHING;
    ReadOutcome outcome = f[0].value == f[1].value ? READ_CLEAR
                          : f[0].value > 12        ? READ_DAY_FIRST
                          : f[1].value > 12        ? READ_MONTH_FIRST
                                                   : READ_EITHER_WAY;
    int day = outcome == READ_EITHER_WAY ? !day_first : outcome == READ_MONTH_FIRST;
    return set_date(parser, f[2], f[!day], f[day]) ? outcome : READ_NOTHING;
}

static ReadOutcome place_fields(Parser *parser, bool day_first) {
    const Field *f = parser->fields, one = {1, 1};
    bool fits = false;
    if (parser->count == 1) fits = f[0].digits == 4 && set_date(parser, f[0], one, one);
    if (parser->count == 2) {
        int year = !is_long_year(f[0]);
        fits = f[year].digits == 4 && set_date(parser, f[year], f[!year], one);
    }
    if (parser->count == 3) {
        if (!is_long_year(f[0]) && f[0].digits && f[1].digits)
            return place_numbers(parser, day_first);
        fits = is_long_year(f[0]) ? set_date(parser, f[0], f[1], f[2])
               : f[0].digits      ? set_date(parser, f[2], f[1], f[0])
                                  : set_date(parser, f[2], f[0], f[1]);
    }
    return fits ? READ_CLEAR : READ_NOTHING;
}

/* ---- The time of day ---- */

/* Two digits, after a colon or run on. */
static bool take_sixtieths(Bytes *text, int *result) {
    int colon = peek(*text, 0) == ':';
    if (!is_digit_at(*text, colon) || !is_digit_at(*text, colon + 1)) return false;
    *result = (text->start[colon] - '0') * 10 + text->start[colon + 1] - '0';
    *text = bytes_after(*text, colon + 2);
    return true;
}

static void read_half_of_day(Parser *parser) {
    int *hour = &parser->time.hour;
    if (first_word(parser->rest).length != 2 || *hour > 12) return;
    if (take_word(&parser->rest, "am")) *hour %= 12;
    if (take_word(&parser->rest, "pm")) *hour = *hour % 12 + 12;
    skip_spaces(&parser->rest);
}

static bool read_zone(Parser *parser) {
    Bytes *text = &parser->rest;
    if (text->length == 0) return true;
    (void)(take_word(text, "z") || take_word(text, "utc") || take_word(text, "gmt"));
    int sign = take(text, '+') ? 1 : take(text, '-') ? -1 : 0, minutes = 0;
    int64_t hours = 0;
    if (sign && take_digits(text, 2, &hours) == 0) return false;
    if (sign) take_sixtieths(text, &minutes);
    parser->offset = sign * ((int)hours * 60 + minutes) * 60;
    return hours < 24 && minutes < 60;
}

static bool read_time(Parser *parser) {
    Bytes *text = &parser->rest;
    Civil *time = &parser->time;
    (void)(take(text, 'T') || take(text, 't') || take(text, ',') || take(text, '_') ||
           take(text, ':'));
    skip_spaces(text);
    int64_t hour;
    if (take_digits(text, 2, &hour) == 0) return false;
    time->hour = (int)hour;
    parser->unit = !take_sixtieths(text, &time->minute)   ? UNIT_HOUR
                   : !take_sixtieths(text, &time->second) ? UNIT_MINUTE
                                                          : UNIT_SECOND;
    if (parser->unit == UNIT_SECOND && (take(text, '.') || take(text, ','))) {
        parser->unit = fraction_read(text, &time->nanosecond);
    }
    skip_spaces(text);
    read_half_of_day(parser);
    if (!read_zone(parser)) return false;
    skip_spaces(text);
    /* ctime puts the year last. */
    if (parser->count == 2 && take_field(text, &parser->fields[2])) parser->count++;
    return parser->count == 3 && text->length == 0;
}

Reading date_read(Bytes text, bool day_first) {
    skip_spaces(&text);
    while (text.length && text.start[text.length - 1] == ' ') text.length--;
    if (is_gap_word(text)) return (Reading){.outcome = READ_GAP};
    if (take_name(&text, weekday_names)) take(&text, ',');
    skip_spaces(&text);
    bool is_before_year_zero = take(&text, '-');
    Parser parser = {.rest = text};
    read_fields(&parser);
    int digits = parser.count ? parser.fields[0].digits : 0;
    if (digits == 8 || digits == 12 || digits == 14) split_run_of_digits(&parser, text);
    parser.unit = parser.count == 1 ? UNIT_YEAR : parser.count == 2 ? UNIT_MONTH : UNIT_DAY;
    bool is_whole = parser.rest.length == 0 || read_time(&parser);
    ReadOutcome outcome = is_whole ? place_fields(&parser, day_first) : READ_NOTHING;
    if (outcome == READ_NOTHING || (is_before_year_zero && digits < 3))
        return (Reading){.outcome = READ_NOTHING};
    if (is_before_year_zero) parser.time.year *= -1;
    Reading reading = reading_of(&parser.time, parser.offset, parser.unit);
    if (reading.outcome == READ_CLEAR) reading.outcome = outcome;
    return reading;
}
