/* Dates and durations: NumPy's datetime64 and timedelta64. Each is an int64 count of its unit, for
 * a date since the start of 1970, in UTC and the Gregorian calendar (see ops/tagged/).
 *
 * A file reader fills an int64 tensor and calls dates_new, or makes text and calls dates_of_text.
 */
#ifndef TSR_OPS_DATES_DATES_H
#define TSR_OPS_DATES_DATES_H

#include "ops/tagged/tagged.h"

/* From coarse to fine. The generic unit is that of a bare NaT or count, and adapts to any other. */
typedef enum {
    UNIT_GENERIC,
    UNIT_YEAR,
    UNIT_MONTH,
    UNIT_WEEK,
    UNIT_DAY,
    UNIT_HOUR,
    UNIT_MINUTE,
    UNIT_SECOND,
    UNIT_MILLISECOND,
    UNIT_MICROSECOND,
    UNIT_NANOSECOND,
    UNIT_COUNT
} DateUnit;

#define NAT INT64_MIN /* "Not a time": the code of a gap. */

/* ---- Dtypes (units.c) ---- */

const Tag *datetime_tag(DateUnit unit);
const Tag *timedelta_tag(DateUnit unit);

static inline bool is_datetime_tag(const Tag *tag) {
    return tag->kind == 'M';
}

static inline bool is_timedelta_tag(const Tag *tag) {
    return tag->kind == 'm';
}

/* Of "datetime64[D]", "timedelta64", "<M8[ns]" and the like. Else NULL. */
const Tag *date_tag_named(const char *name);

/* ---- Tensors. All take batches. An error about an element names its row. ---- */

/* Consumes the int64 codes, and passes a NULL on as a failure. */
static inline Tagged *dates_new(Context *ctx, const Tag *tag, Tensor *codes) {
    return tagged_new(ctx, tag, codes, NULL);
}

/* The same in another unit, rounded down. Fails on what that unit cannot reach (rescale.c). */
Tagged *dates_rescaled(Context *ctx, Tagged *x, DateUnit unit);

/* Reads text, once for each distinct string that it uses (from_text.c). With a NULL format, each
 * may be in any spelling that date_read knows, and the strings together must show whether days or
 * months come first. Else the format is strptime's, with %f. The generic unit stands for the finest
 * that the text has. */
Tagged *dates_of_text(Context *ctx, Tagged *text, const char *format, DateUnit unit);

/* The same for durations, such as "90 minutes", "1h30m" and "2 days 01:30:00". */
Tagged *durations_of_text(Context *ctx, Tagged *text, DateUnit unit);

/* ---- Spelling (spell.c) ---- */

enum { DATE_TEXT_SIZE = 64 };

/* Writes what NumPy's str gives, with a NUL: "2024-02-28T23:30", "5 days" or "NaT". Gives the
 * length. For any thread. */
int date_write(char text[DATE_TEXT_SIZE], const Tag *tag, int64_t code);

/* Text in strftime's format, with %f. NaT gives "". */
Tagged *dates_formatted(Context *ctx, Tagged *x, const char *format);

#endif
