/* Text to dates and durations. Each distinct string in use is read once, on all threads. */
#include "ops/base/memory.h"
#include "ops/base/parallel.h"
#include "ops/dates/map.h"
#include "ops/dates/read.h"
#include "ops/text/build.h"
#include "ops/text/recode.h"

#include <stdio.h>

enum { STRINGS_PER_TASK = 1 << 12, MOST_BYTES_QUOTED = 60 };

typedef struct {
    Context *ctx;
    const Vocabulary *vocabulary;
    const Tensor *codes; /* Contiguous. */
    const char *format;
    const Tag *tag;
    bool day_first;
    Reading *readings; /* One for each string. Those still to be read are READ_EITHER_WAY. */
    int64_t *values;
    unsigned outcomes; /* A bit for each that occurs. */
} Column;

static Reading read_string(const Column *column, Bytes string) {
    if (is_timedelta_tag(column->tag)) return duration_read(string);
    return column->format ? date_read_as(string, column->format)
                          : date_read(string, column->day_first);
}

static void read_task(void *job, int64_t task, int worker) {
    (void)worker;
    const Column *column = job;
    int64_t end = min_int((task + 1) * STRINGS_PER_TASK, column->vocabulary->count);
    for (int64_t code = task * STRINGS_PER_TASK; code < end; code++) {
        if (column->readings[code].outcome != READ_EITHER_WAY) continue;
        column->readings[code] = read_string(column, vocabulary_string(column->vocabulary, code));
    }
}

static bool run_on_strings(Column *column, Task task) {
    int64_t count = column->vocabulary->count;
    return parallel_run(column->ctx, (count + STRINGS_PER_TASK - 1) / STRINGS_PER_TASK, 32 * count,
                        task, column);
}

static bool has_outcome(const Column *column, ReadOutcome outcome) {
    return column->outcomes >> outcome & 1U;
}

/* ---- Errors ---- */

typedef struct {
    char text[MOST_BYTES_QUOTED + 8 + sizeof(RowText)];
} Culprit;

/* The first string with that outcome, and its row. */
static Culprit culprit(const Column *column, ReadOutcome outcome) {
    const int32_t *codes = codes_of(column->codes);
    int64_t position = 0;
    while (column->readings[codes[position]].outcome != outcome) position++;
    Bytes string = vocabulary_string(column->vocabulary, codes[position]);
    int shown = (int)min_int(string.length, MOST_BYTES_QUOTED);
    while (shown < string.length && (string.start[shown] & 0xc0) == 0x80) shown--;
    Culprit found;
    snprintf(found.text, sizeof found.text, "\"%.*s%s\"%s", shown, string.start,
             shown < string.length ? "..." : "", row_text(column->codes, position).text);
    return found;
}

static bool fail_unreadable(const Column *column) {
    Context *ctx = column->ctx;
    Culprit found = culprit(column, READ_NOTHING);
    if (is_timedelta_tag(column->tag)) {
        fail(ctx, "cannot read %s as a duration", found.text);
        return hint(
            ctx,
            "a duration is whole numbers with units, as in \"6h\", \"90 minutes\" or \"1h30m\"");
    }
    if (column->format)
        return fail(ctx, "%s does not match the format \"%s\"", found.text, column->format);
    fail(ctx, "cannot read %s as a date", found.text);
    return hint(ctx,
                "datetime(x, format=\"%%d %%m %%Y\") reads other spellings, and \"\" is a gap");
}

static bool check_outcomes(const Column *column) {
    Context *ctx = column->ctx;
    if (has_outcome(column, READ_NOTHING)) return fail_unreadable(column);
    if (has_outcome(column, READ_NO_SUCH_TIME)) {
        return fail(ctx, "the date %s does not exist", culprit(column, READ_NO_SUCH_TIME).text);
    }
    bool days = has_outcome(column, READ_DAY_FIRST), months = has_outcome(column, READ_MONTH_FIRST);
    if (days && months) {
        return fail(ctx, "%s has the day first, but %s has the month first",
                    culprit(column, READ_DAY_FIRST).text, culprit(column, READ_MONTH_FIRST).text);
    }
    if (days || months || !has_outcome(column, READ_EITHER_WAY)) return true;
    fail(ctx, "the day and the month of %s could be either way round",
         culprit(column, READ_EITHER_WAY).text);
    return hint(ctx,
                "say which with datetime(x, format=\"%%d/%%m/%%Y\") or format=\"%%m/%%d/%%Y\"");
}

/* ---- From readings to codes ---- */

static bool settle_unit(Column *column) {
    unsigned units = 0;
    for (int64_t code = 0; code < column->vocabulary->count; code++) {
        column->outcomes |= 1U << column->readings[code].outcome;
        units |= 1U << column->readings[code].unit;
    }
    DateUnit unit = column->tag->unit;
    for (DateUnit next = UNIT_YEAR; column->tag->unit == UNIT_GENERIC && next < UNIT_COUNT;
         next++) {
        const Tag *so_far = tag_with_unit(column->tag, unit), *other = tag_with_unit(so_far, next);
        if (units >> next & 1U && !unit_in_common(column->ctx, so_far, other, &unit)) return false;
    }
    column->tag = tag_with_unit(column->tag, unit);
    return true;
}

/* NaT if it is out of reach. */
static int64_t code_of(Reading reading, const Tag *tag) {
    int64_t tick = unit_info[tag->unit].nanoseconds;
    if (is_datetime_tag(tag) && is_calendar_unit(tag->unit)) {
        Civil date = civil_of(reading.seconds, UNIT_SECOND);
        return floor_quotient(months_of(&date), tag->unit == UNIT_YEAR ? 12 : 1);
    }
    if (tick >= BILLION) return floor_quotient(reading.seconds, tick / BILLION);
    __int128 ticks = (__int128)reading.seconds * (BILLION / tick) + reading.nanoseconds / tick;
    return ticks == (int64_t)ticks ? (int64_t)ticks : NAT;
}

static void code_task(void *job, int64_t task, int worker) {
    (void)worker;
    Column *column = job;
    int64_t end = min_int((task + 1) * STRINGS_PER_TASK, column->vocabulary->count);
    for (int64_t code = task * STRINGS_PER_TASK; code < end; code++) {
        Reading *reading = &column->readings[code];
        column->values[code] = reading->outcome == READ_GAP ? NAT : code_of(*reading, column->tag);
        if (column->values[code] != NAT || reading->outcome == READ_GAP) continue;
        reading->outcome = READ_NO_SUCH_TIME;
        __atomic_fetch_or(&column->outcomes, 1U << READ_NO_SUCH_TIME, __ATOMIC_RELAXED);
    }
}

static bool read_column(Column *column) {
    const int32_t *codes = codes_of(column->codes);
    for (int64_t i = 0; i < column->codes->size; i++)
        column->readings[codes[i]].outcome = READ_EITHER_WAY;
    if (!run_on_strings(column, read_task) || !settle_unit(column) || !check_outcomes(column))
        return false;
    column->day_first = has_outcome(column, READ_DAY_FIRST);
    if ((column->day_first && !run_on_strings(column, read_task)) ||
        !run_on_strings(column, code_task))
        return false;
    return !has_outcome(column, READ_NO_SUCH_TIME) ||
           fail(column->ctx, "%s is beyond the range of %s",
                culprit(column, READ_NO_SUCH_TIME).text, column->tag->name);
}

static Tagged *read_text(Context *ctx, Tagged *text, const char *format, const Tag *tag) {
    SCOPED_TAGGED x = text_trimmed(ctx, text);
    SCOPED_TENSOR codes = x ? tensor_contiguous(ctx, x->codes) : NULL;
    if (!codes) return NULL;
    SCOPED_MEMORY Reading *readings = memory_zeroed(ctx, x->vocabulary->count, sizeof *readings);
    SCOPED_MEMORY int64_t *values =
        readings ? memory_alloc(ctx, x->vocabulary->count, sizeof *values) : NULL;
    Column column = {.ctx = ctx,
                     .vocabulary = x->vocabulary,
                     .codes = codes,
                     .format = format,
                     .tag = tag,
                     .readings = readings,
                     .values = values};
    if (!values || !read_column(&column)) return NULL;
    return dates_new(ctx, column.tag, codes_look_up(ctx, codes, DTYPE_INT64, values));
}

Tagged *dates_of_text(Context *ctx, Tagged *text, const char *format, DateUnit unit) {
    if (format && !check_reading_format(ctx, format)) return NULL;
    return read_text(ctx, text, format, datetime_tag(unit));
}

Tagged *durations_of_text(Context *ctx, Tagged *text, DateUnit unit) {
    return read_text(ctx, text, NULL, timedelta_tag(unit));
}
