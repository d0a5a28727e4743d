#include "ops/dates/units.h"

#include <strings.h>

const UnitInfo unit_info[UNIT_COUNT] = {
    {"generic", "generic time units", "", 1},
    {"Y", "years", "y year yr", 31556952 * BILLION},
    {"M", "months", "mo month", 2629746 * BILLION},
    {"W", "weeks", "w week", 604800 * BILLION},
    {"D", "days", "d day", 86400 * BILLION},
    {"h", "hours", "h hour hr", 3600 * BILLION},
    {"m", "minutes", "min mins minute", 60 * BILLION},
    {"s", "seconds", "s sec secs second", BILLION},
    {"ms", "milliseconds", "millisecond", 1000000},
    {"us", "microseconds", "microsecond µs μs", 1000},
    {"ns", "nanoseconds", "nanosecond", 1},
};

#define TAG(name, kind, unit)                                                                      \
    { name, kind, unit, DTYPE_INT64, NAT }
#define TAGS(name, kind)                                                                           \
    {                                                                                              \
        TAG(name, kind, UNIT_GENERIC), TAG(name "[Y]", kind, UNIT_YEAR),                           \
            TAG(name "[M]", kind, UNIT_MONTH), TAG(name "[W]", kind, UNIT_WEEK),                   \
            TAG(name "[D]", kind, UNIT_DAY), TAG(name "[h]", kind, UNIT_HOUR),                     \
            TAG(name "[m]", kind, UNIT_MINUTE), TAG(name "[s]", kind, UNIT_SECOND),                \
            TAG(name "[ms]", kind, UNIT_MILLISECOND), TAG(name "[us]", kind, UNIT_MICROSECOND),    \
            TAG(name "[ns]", kind, UNIT_NANOSECOND)                                                \
    }

static const Tag datetime_tags[UNIT_COUNT] = TAGS("datetime64", 'M');
static const Tag timedelta_tags[UNIT_COUNT] = TAGS("timedelta64", 'm');

const Tag *datetime_tag(DateUnit unit) {
    return &datetime_tags[unit];
}

const Tag *timedelta_tag(DateUnit unit) {
    return &timedelta_tags[unit];
}

const Tag *tag_with_unit(const Tag *tag, DateUnit unit) {
    return is_datetime_tag(tag) ? datetime_tag(unit) : timedelta_tag(unit);
}

static const Tag *find_tag(const Tag *tags, const char *name) {
    size_t stem = strlen(tags->name);
    const char *letter = name + (name[0] == '<' || name[0] == '=');
    const char *unit = letter[0] == tags->kind && letter[1] == '8' ? letter + 2
                       : strncmp(name, tags->name, stem) == 0      ? name + stem
                                                                   : NULL;
    for (int i = 0; unit && i < UNIT_COUNT; i++) {
        if (strcmp(unit, tags[i].name + stem) == 0) return &tags[i];
    }
    return NULL;
}

const Tag *date_tag_named(const char *name) {
    const Tag *tag = find_tag(datetime_tags, name);
    return tag ? tag : find_tag(timedelta_tags, name);
}

static bool is_among(Bytes name, const char *words) {
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if ((int64_t)length == name.length && strncasecmp(words, name.start, length) == 0)
            return true;
    }
    return false;
}

/* Letter case counts only in NumPy's names, where it tells months from minutes. */
DateUnit unit_named(Bytes name) {
    for (DateUnit unit = UNIT_YEAR; unit < UNIT_COUNT; unit++) {
        const UnitInfo *info = &unit_info[unit];
        if (bytes_are(name, info->name) || is_among(name, info->plural) ||
            is_among(name, info->aliases))
            return unit;
    }
    return UNIT_COUNT;
}

bool unit_in_common(Context *ctx, const Tag *a, const Tag *b, DateUnit *unit) {
    const Tag *coarse = a->unit < b->unit ? a : b, *fine = coarse == a ? b : a;
    *unit = fine->unit;
    if (!is_calendar_unit(coarse->unit) || is_calendar_unit(fine->unit)) return true;
    if (*unit == UNIT_WEEK) *unit = UNIT_DAY;
    if (is_datetime_tag(coarse)) return true;
    fail(ctx, "%s differ in length, so %s does not go with %s", unit_info[coarse->unit].plural,
         coarse->name, fine->name);
    return hint(ctx, "d.astype(\"datetime64[M]\") + 1 is the month after each date");
}
