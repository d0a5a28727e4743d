/* Formats, by the C library's strptime and strftime. Python's %f is added here. */
#include "ops/base/memory.h"
#include "ops/dates/cursor.h"
#include "ops/dates/read.h"
#include "ops/offsets.h"
#include "ops/text/build.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

enum { MAX_FORMAT = 255, MAX_SPELLING = 4096, TM_FIRST_YEAR = 1900 };

static const char TIME_OF_DAY[] = "HIklMSpPrRTXcsfz";

/* The first directive whose letter is among some, or NULL. *end is then set past it. */
static const char *find_directive(const char *format, const char *letters, const char **end) {
    for (const char *at = format; (at = strchr(at, '%'));) {
        const char *letter = at + 1 + strspn(at + 1, "-_^#0123456789EO");
        if (*letter == '\0') break;
        if (end) *end = letter + 1;
        if (strchr(letters, *letter)) return at;
        at = letter + 1;
    }
    return NULL;
}

static bool check_length(Context *ctx, const char *format) {
    return strlen(format) <= MAX_FORMAT ||
           fail(ctx, "a date's format can have at most %d bytes", MAX_FORMAT);
}

/* ---- Reading ---- */

bool check_reading_format(Context *ctx, const char *format) {
    if (!find_directive(format, "Z", NULL)) return check_length(ctx, format);
    fail(ctx, "%%Z cannot be read, since tsr knows no time zones by name");
    return hint(ctx,
                "%%z reads an offset such as +0100; to pass over a name, write it in the format");
}

/* Finds the fraction by reading up to it, and then takes it out of the text and the format, since
 * what comes after may depend on what came before, as %p does. */
static bool take_fraction(char *text, char *format, int *nanoseconds, DateUnit *unit) {
    const char *after, *directive = find_directive(format, "f", &after);
    if (!directive) return true;
    char *gap = format + (directive - format);
    *gap = '\0';
    char *digits = strptime(text, format, &(struct tm){0});
    if (!digits) return false;
    Bytes rest = bytes_of(digits);
    *unit = fraction_read(&rest, nanoseconds);
    memmove(digits, rest.start, (size_t)rest.length + 1);
    memmove(gap, after, strlen(after) + 1);
    return *unit != UNIT_SECOND;
}

Reading date_read_as(Bytes text, const char *format) {
    skip_spaces(&text);
    if (is_gap_word(text)) return (Reading){.outcome = READ_GAP};
    char string[MAX_FORMAT + 1], pattern[MAX_FORMAT + 1];
    if (text.length > MAX_FORMAT || memchr(text.start, 0, text.length))
        return (Reading){.outcome = READ_NOTHING};
    memcpy(string, text.start, text.length);
    string[text.length] = '\0';
    memcpy(pattern, format, strlen(format) + 1);
    DateUnit unit = find_directive(format, TIME_OF_DAY, NULL) ? UNIT_SECOND : UNIT_DAY;
    struct tm parts = {.tm_mday = 1};
    int nanoseconds = 0;
    const char *end = take_fraction(string, pattern, &nanoseconds, &unit)
                          ? strptime(string, pattern, &parts)
                          : NULL;
    if (!end || end[strspn(end, " ")] != '\0') return (Reading){.outcome = READ_NOTHING};
    Civil time = {(int64_t)parts.tm_year + TM_FIRST_YEAR,
                  parts.tm_mon + 1,
                  parts.tm_mday,
                  parts.tm_hour,
                  parts.tm_min,
                  parts.tm_sec,
                  nanoseconds};
    return reading_of(&time, (int)parts.tm_gmtoff, unit);
}

/* ---- Writing ---- */

enum { REMEMBERED = 1 << 14 };

typedef struct {
    int64_t date;
    int32_t code;
    bool is_known;
} Memo;

typedef struct {
    Context *ctx;
    const char *format;
    DateUnit unit;
    Vocabulary *vocabulary;
    Text pattern;
} Writer;

/* Fills in %f, and %s, for which strftime would take local time. Ends in a space, so that an empty
 * result is not taken for a failure. */
static bool fill_pattern(Writer *writer, const Civil *time) {
    Text *pattern = &writer->pattern;
    const char *rest = writer->format, *after;
    pattern->length = 0;
    for (const char *at; (at = find_directive(rest, "fs", &after)); rest = after) {
        text_append(pattern, bytes_between(rest, at));
        if (after[-1] == 'f') {
            text_printf(pattern, "%06d", time->nanosecond / 1000);
        } else {
            text_printf(pattern, "%" PRId64, reading_of(time, 0, UNIT_SECOND).seconds);
        }
    }
    text_add(pattern, rest);
    text_add(pattern, " ");
    return text_check(writer->ctx, pattern);
}

static int32_t spell_date(Writer *writer, int64_t date) {
    if (date == NAT) return 0;
    Civil time = civil_of(date, writer->unit);
    if (time.year < INT32_MIN / 2 || time.year > INT32_MAX / 2) {
        fail(writer->ctx, "the year %" PRId64 " is too far off for a format", time.year);
        return NO_CODE;
    }
    if (!fill_pattern(writer, &time)) return NO_CODE;
    struct tm parts = {.tm_year = (int)time.year - TM_FIRST_YEAR,
                       .tm_mon = time.month - 1,
                       .tm_mday = time.day,
                       .tm_hour = time.hour,
                       .tm_min = time.minute,
                       .tm_sec = time.second,
                       .tm_wday = (weekday_of(&time) + 1) % 7,
                       .tm_yday = day_of_year(&time) - 1,
                       .tm_zone = "UTC"};
    char text[MAX_SPELLING];
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    int64_t length = (int64_t)strftime(text, sizeof text, text_string(&writer->pattern), &parts);
    if (length > 0)
        return vocabulary_add(writer->ctx, writer->vocabulary, (Bytes){text, length - 1});
    fail(writer->ctx, "a formatted date can have at most %d bytes", MAX_SPELLING - 2);
    return NO_CODE;
}

/* Dates repeat, the more so once the format has dropped the time of day. */
static bool spell_all(Writer *writer, const Tensor *dates, int32_t *codes) {
    int64_t slots = 1;
    while (slots < min_int(dates->size, REMEMBERED)) slots *= 2;
    SCOPED_MEMORY Memo *memos = memory_zeroed(writer->ctx, slots, sizeof *memos);
    if (!memos) return false;
    for (int64_t i = 0; i < dates->size; i++) {
        int64_t date = integers_of(dates)[i];
        Memo *memo = &memos[((uint64_t)date * UINT64_C(0x9e3779b97f4a7c15) >> 50) & (slots - 1)];
        if (!memo->is_known || memo->date != date) {
            *memo = (Memo){date, spell_date(writer, date), true};
            if (memo->code == NO_CODE || !keep_going(writer->ctx)) return false;
        }
        codes[i] = memo->code;
    }
    return true;
}

Tagged *dates_formatted(Context *ctx, Tagged *x, const char *format) {
    if (!check_length(ctx, format)) return NULL;
    DateUnit finest = find_directive(format, "f", NULL)           ? UNIT_MICROSECOND
                      : find_directive(format, "SrTXcs", NULL)    ? UNIT_SECOND
                      : find_directive(format, TIME_OF_DAY, NULL) ? UNIT_MINUTE
                                                                  : UNIT_DAY;
    SCOPED_TAGGED coarse = dates_rescaled(ctx, x, min_int(x->tag->unit, finest));
    SCOPED_TENSOR dates = coarse ? tensor_contiguous(ctx, coarse->codes) : NULL;
    SCOPED_TENSOR codes = dates ? tensor_new(ctx, DTYPE_INT32, dates->ndim, dates->shape) : NULL;
    SCOPED_VOCABULARY vocabulary = codes ? vocabulary_new(ctx) : NULL;
    if (!vocabulary) return NULL;
    Writer writer = {
        .ctx = ctx, .format = format, .unit = coarse->tag->unit, .vocabulary = vocabulary};
    bool is_whole = spell_all(&writer, dates, codes_of(codes));
    text_free(&writer.pattern);
    vocabulary_shrink(vocabulary);
    return is_whole ? text_new(ctx, batch_from_offsets(ctx, codes, dates->offsets), vocabulary)
                    : NULL;
}
