/* Emscripten's own strptime reads 31 April as 1 May, so build.mk takes musl's from its sources.
 * This adds what glibc's has and musl's lacks: the flags, %F, %s and %z, and a date from %j. */
#include "ops/dates/calendar.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

char *musl_strptime(const char *text, const char *format, struct tm *parts);

static void set_date(struct tm *parts, Civil time) {
    parts->tm_year = (int)(time.year - 1900);
    parts->tm_mon = time.month - 1;
    parts->tm_mday = time.day;
}

static const char *read_seconds(const char *text, struct tm *parts) {
    char *end;
    int64_t seconds = isdigit((unsigned char)*text) ? strtoll(text, &end, 10) : -1;
    if (seconds < 0 || seconds > INT64_C(1) << 53) return NULL;
    Civil time = civil_of(seconds, UNIT_SECOND);
    *parts = (struct tm){.tm_hour = time.hour, .tm_min = time.minute, .tm_sec = time.second};
    set_date(parts, time);
    return end;
}

/* Z, +hh, +hhmm or +hh:mm. */
static const char *read_offset(const char *text, struct tm *parts) {
    if (*text == 'Z') return text + 1;
    if ((*text != '+' && *text != '-') || strspn(text + 1, "0123456789") < 2) return NULL;
    struct tm offset = {0};
    const char *end = musl_strptime(text + 1, "%H", &offset);
    if (end && (*end == ':' || isdigit((unsigned char)*end)))
        end = musl_strptime(end + (*end == ':'), "%M", &offset);
    parts->tm_gmtoff = (*text == '-' ? -60L : 60L) * (60 * offset.tm_hour + offset.tm_min);
    return end;
}

static const char *read_directive(const char *text, char letter, struct tm *parts) {
    if (letter != '%') text += strspn(text, " ");
    if (letter == 's') return read_seconds(text, parts);
    if (letter == 'z') return read_offset(text, parts);
    return musl_strptime(text, letter == 'F' ? "%Y-%m-%d" : (char[]){'%', letter, '\0'}, parts);
}

char *strptime(const char *restrict s, const char *restrict fmt, struct tm *restrict tp) {
    const char *text = s, *half_of_day = NULL;
    bool counts_days = false;
    for (const char *at = fmt; text && *at; at++) {
        if (*at != '%') {
            text = musl_strptime(text, (char[]){*at, '\0'}, tp);
            continue;
        }
        at += 1 + strspn(at + 1, "-_0^#EO");
        if (!*at) return NULL;
        counts_days |= *at == 'j';
        if (*at == 'p') half_of_day = text;
        text = read_directive(text, *at, tp);
    }
    /* The hour may have come after AM or PM, and 12 alone is midnight. */
    if (text && strstr(fmt, "%I")) read_directive(half_of_day ? half_of_day : "AM", 'p', tp);
    if (counts_days)
        set_date(tp, civil_of(days_of_date(tp->tm_year + 1900, 1, 1) + tp->tm_yday, UNIT_DAY));
    return (char *)text;
}
