#include "interp/print/print.h"
#include "interp/strings/format.h"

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

bool writer_format(const Writer *writer, Text *out, Value value, const char *spec) {
    if (!spec[0]) return writer->write(writer, out, value, AS_FIELD);
    FormatSpec parsed;
    return format_spec_parse(writer->ctx, spec, &parsed) &&
           writer->format(writer, out, value, &parsed) && text_check(writer->ctx, out);
}
