#include "interp/python/text/times.h"

#include "ops/dates/units.h"

#include <inttypes.h>
#include <stdio.h>

TimeElement time_element(const Tag *tag, int64_t code) {
    TimeElement element;
    if (is_timedelta_tag(tag) && code != NAT) {
        snprintf(element.text, sizeof element.text, "%" PRId64, code);
        return element;
    }
    char text[DATE_TEXT_SIZE];
    date_write(text, tag, code);
    snprintf(element.text, sizeof element.text, "'%s'", text);
    return element;
}

void python_add_time(Text *out, const Tag *tag, int64_t code) {
    bool has_unit =
        is_timedelta_tag(tag) ? tag->unit != UNIT_GENERIC : code == NAT || tag->unit == UNIT_HOUR;
    text_printf(out, "np.%s(%s", tag_with_unit(tag, UNIT_GENERIC)->name,
                time_element(tag, code).text);
    if (has_unit) text_printf(out, ",'%s'", unit_info[tag->unit].name);
    text_add(out, ")");
}

void python_add_time_dtype(Text *out, const Tag *tag) {
    text_printf(out, "dtype('<%c8%s')", tag->kind, strchrnul(tag->name, '['));
}
