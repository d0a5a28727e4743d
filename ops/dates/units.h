/* What units mean, and how they combine. */
#ifndef TSR_OPS_DATES_UNITS_H
#define TSR_OPS_DATES_UNITS_H

#include "ops/dates/dates.h"

typedef struct {
    const char *name;    /* NumPy's: "D". */
    const char *plural;  /* "days". */
    const char *aliases; /* Other spellings in a duration, with spaces between. */
    int64_t nanoseconds; /* For years and months, the average. */
} UnitInfo;

extern const UnitInfo unit_info[UNIT_COUNT];

#define BILLION INT64_C(1000000000)

/* Whether its length varies. */
static inline bool is_calendar_unit(DateUnit unit) {
    return unit == UNIT_YEAR || unit == UNIT_MONTH;
}

/* The tag of the same kind. */
const Tag *tag_with_unit(const Tag *tag, DateUnit unit);

/* Any of a unit's spellings, or else UNIT_COUNT. */
DateUnit unit_named(Bytes name);

/* The coarsest unit that holds both exactly. A duration in years or months has none in common with
 * days and finer units, which is an error. */
bool unit_in_common(Context *ctx, const Tag *a, const Tag *b, DateUnit *unit);

#endif
