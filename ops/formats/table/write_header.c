/* What is written should load as it was. So the reader is asked what it makes of the first rows. */
#include "ops/base/memory.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/table/table.h"
#include "ops/formats/table/writer.h"

typedef enum { READING_FAILED, READS_OTHERWISE, READS_WITH_DOUBT, READS_WELL } Reading;

static Reading try_reading(const Writer *writer, int64_t header_length) {
    Context *ctx = writer->ctx;
    Bytes text = bytes_of_text(&writer->text);
    TableOptions options = {.separator = writer->options->separator};
    SCOPED_MEMORY Table *table =
        text_check(ctx, &writer->text) ? memory_alloc(ctx, 1, sizeof *table) : NULL;
    if (!table) return READING_FAILED;
    *table = (Table){ctx, .options = &options, .usual_separator = writer->usual_separator,
                     .dialect.text = text};
    if (!find_layout(table)) return error_is_local(ctx) ? READS_OTHERWISE : READING_FAILED;
    if (table->header != (writer->named ? text.start : NULL) ||
        table->body != text.start + header_length || table->dialect.width != writer->width ||
        (writer->width > 1 && table->dialect.separator != writer->separator)) {
        return READS_OTHERWISE;
    }
    return table->doubt_count > 0 ? READS_WITH_DOUBT : READS_WELL;
}

static Reading try_header(Writer *writer, const Text *rows, bool always_quotes) {
    writer->text.length = 0;
    for (int64_t i = 0; writer->named && i < writer->width; i++) {
        writer_add_string(writer, item_name(writer->named->items[i]), always_quotes);
        text_add_bytes(&writer->text, i + 1 == writer->width ? "\n" : &writer->separator, 1);
    }
    int64_t length = writer->text.length;
    text_append(&writer->text, bytes_of_text(rows));
    return try_reading(writer, length);
}

bool writer_start(Writer *writer) {
    writer->has_started = true;
    if (writer->width == 0) return true;
    SCOPED_TEXT rows = writer->text;
    writer->text = (Text){0};
    Reading reading =
        text_check(writer->ctx, &rows) ? try_header(writer, &rows, false) : READING_FAILED;
    /* A stream is mostly for other programs, which have no doubts. */
    bool is_stream = writer->output->send;
    if (writer->named &&
        (reading == READS_OTHERWISE || (reading == READS_WITH_DOUBT && !is_stream)))
        reading = try_header(writer, &rows, true);
    if (reading == READS_OTHERWISE && !is_stream && writer->options->header == CHOICE_OPEN) {
        warn_user(writer->ctx, "to load this table as it was, give sep=%s and header=%s",
                  in_quotes((Bytes){&writer->separator, 1}).text, writer->named ? "True" : "False");
    }
    return reading != READING_FAILED;
}
