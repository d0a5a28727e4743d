#include "interp/print/print.h"
#include "interp/strings/format.h"
#include "interp/values/tagged.h"
#include "ops/dates/dates.h"
#include "ops/text/build.h"

static bool write_as_tsr(const Writer *writer, Text *out, Value value, Wording wording) {
    return (wording == AS_REPR ? print_repr : print_str)(writer->ctx, out, value);
}

static bool format_as_tsr(const Writer *writer, Text *out, Value value, const FormatSpec *spec) {
    return format_value(writer->ctx, out, value, spec);
}

Writer tsr_writer(Context *ctx) {
    return (Writer){ctx, NULL, write_as_tsr, format_as_tsr};
}

Value writer_string(const Writer *writer, Value value, Wording wording) {
    SCOPED_TEXT text = {0};
    return writer->write(writer, &text, value, wording) ? value_of_text(writer->ctx, &text)
                                                        : FAILED;
}

/* As in Python, the spec of a date is strftime's. */
static bool format_date(Context *ctx, Text *out, Tagged *date, const char *spec) {
    SCOPED_TAGGED text = dates_formatted(ctx, date, spec);
    if (text) text_append(out, text_element(text, 0));
    return text && text_check(ctx, out);
}

bool writer_format(const Writer *writer, Text *out, Value value, const char *spec) {
    if (!spec[0]) return writer->write(writer, out, value, AS_FIELD);
    if (is_single_time(value) && is_datetime_tag(value.tagged->tag) && strchr(spec, '%')) {
        return format_date(writer->ctx, out, value.tagged, spec);
    }
    FormatSpec parsed;
    return format_spec_parse(writer->ctx, spec, &parsed) &&
           writer->format(writer, out, value, &parsed) && text_check(writer->ctx, out);
}
