/* Text and dates print as the lists of strings that they read back from. */
#include "interp/values/tagged.h"

#include "interp/print/printer.h"
#include "interp/values/index_value.h"
#include "ops/dates/units.h"

#include <inttypes.h>
#include <stdio.h>

/* No window shows more, so the rest need not be spelled. */
enum { MOST_ROWS_SPELLED = 1 << 14 };

static Value visible_strings(const Printer *printer, const Tagged *x) {
    Context *ctx = printer->ctx;
    if (!printer->terminal || x->codes->ndim == 0) return tagged_spelled(ctx, x);
    SCOPED_VALUE rows = value_slice(ctx, (Range){false, true, 0, MOST_ROWS_SPELLED, 1});
    SCOPED_VALUE head = failed(rows) ? FAILED : tagged_subscript(ctx, x, 1, &rows);
    return failed(head) ? FAILED : tagged_spelled(ctx, head.tagged);
}

/* The unit is left out where the text shows it. */
static void put_single_time(Printer *printer, const Tag *tag, int64_t code) {
    char value[DATE_TEXT_SIZE], text[2 * DATE_TEXT_SIZE];
    bool is_count = is_timedelta_tag(tag) && code != NAT;
    bool has_unit =
        tag->unit != UNIT_GENERIC && (is_count || code == NAT || tag->unit == UNIT_WEEK);
    if (is_count) {
        snprintf(value, sizeof value, "%" PRId64, code);
    } else {
        date_write(value, tag, code);
    }
    snprintf(text, sizeof text, is_count ? "%s(%s%s%s%s)" : "%s(\"%s\"%s%s%s)",
             tag_with_unit(tag, UNIT_GENERIC)->name, value, has_unit ? ", \"" : "",
             has_unit ? unit_info[tag->unit].name : "", has_unit ? "\"" : "");
    put(printer, text);
}

/* For where strings would not tell the shape or the unit. */
static bool put_counts(Printer *printer, const Tagged *x, int64_t rows) {
    if (!put_array(printer, x->codes, rows)) return false;
    put(printer, ".astype(\"");
    put(printer, x->tag->name);
    put(printer, "\")");
    return true;
}

bool put_tagged(Printer *printer, const Tagged *x, int64_t rows) {
    if (!x->vocabulary && x->codes->ndim == 0) {
        put_single_time(printer, x->tag, tagged_code(x, 0));
        return true;
    }
    if (!x->vocabulary && (x->tag == timedelta_tag(UNIT_GENERIC) ||
                           (x->codes->size == 0 && tensor_rank(x->codes) > 1))) {
        return put_counts(printer, x, rows);
    }
    SCOPED_VALUE strings = visible_strings(printer, x);
    if (failed(strings)) return false;
    if (x->vocabulary && tensor_rank(x->codes) == 1) return put_value(printer, strings, rows);
    put(printer, tensor_is_batch(x->codes) ? "seq(" : x->vocabulary ? "text(" : "array(");
    if (!put_value(printer, strings, rows)) return false;
    if (!x->vocabulary) {
        put(printer, tensor_is_batch(x->codes) ? ").astype(\"" : ", \"");
        put(printer, x->tag->name);
        put(printer, "\"");
    }
    put(printer, ")");
    return true;
}
