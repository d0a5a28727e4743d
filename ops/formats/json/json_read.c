#include "ops/formats/json/json.h"

#include "ops/base/memory.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/json/cells.h"
#include "ops/formats/json/parser.h"

static bool has_key(const JsonColumn *column, Bytes name) {
    if (!column) return false;
    for (int64_t i = 0; column->keys && i < column->keys->names->count; i++) {
        const JsonColumn *field = column->keys->fields[i];
        if (field && bytes_equal(vocabulary_string(column->keys->names, i), name)) return true;
        if (has_key(field, name)) return true;
    }
    return has_key(column->elements, name);
}

static bool check_text_keys(const JsonParser *parser, const JsonColumn *values) {
    for (int64_t i = 0; parser->as_text && i < parser->as_text->count; i++) {
        Bytes name = strings_at(parser->as_text, i);
        if (!has_key(values, name))
            return fail(parser->ctx, "text= names %s, but no key has that name",
                        in_quotes(name).text);
    }
    return true;
}

/* ---- One pass over a text ---- */

typedef struct {
    RowStream stream;
    JsonParser parser;
    Input *decoded; /* Or NULL, for a text that is no file. */
    bool is_lines, has_started;
    int64_t left; /* Of the values that are wanted. */
} Reader;

static bool parse_values(JsonParser *parser, JsonColumn *values, int64_t most) {
    JsonRun run = {values, .has_ended = parser->at == parser->end};
    if (most >= parser->end - parser->at) return run.has_ended || json_parse_run(parser, &run);
    while (!run.has_ended && values->count < most) {
        if (parser->ctx->interrupted) return json_refuse(parser, FAULT_INTERRUPTED, parser->at);
        if (!json_parse_stretch(parser, &run, parser->at)) return false;
    }
    return true;
}

static bool parse_more(JsonParser *parser, JsonColumn *values, int64_t most) {
    JsonParser before = *parser;
    bool is_parsed = parse_values(parser, values, most);
    text_free(&parser->unescaped);
    parser->unescaped = (Text){0};
    if (!is_parsed) return json_fail(parser);
    if (!json_column_settle(values)) return fail_memory(parser->ctx, 0);
    if (parser->input) input_done_with(parser->input, bytes_between(before.at, parser->at));
    json_column_shrink(values);
    if (!before.repeated_key)
        json_mention(parser, parser->repeated_key, "repeats a key; only the last value is kept");
    if (!before.lone_surrogate)
        json_mention(parser, parser->lone_surrogate,
                     "has half of a surrogate pair, which is read as U+FFFD");
    return true;
}

/* JSON Lines whose only value is an array of records is plain JSON under the wrong name. */
static bool is_one_value(const Reader *self, const JsonColumn *values) {
    if (values->count != 1) return false;
    if (!self->is_lines) return true;
    if (values->seen != JSON_ARRAYS || values->elements->seen != JSON_OBJECTS) return false;
    warn_about_file(
        self->parser.ctx, self->decoded->name,
        "it is one array and not JSON Lines, so it is read as that; format=\"json\" confirms it");
    return true;
}

static Item *read_document(Reader *self, JsonDocument *document, int64_t most) {
    JsonParser *parser = &self->parser;
    Context *ctx = parser->ctx;
    document->source = input_new(ctx, self->decoded ? self->decoded->name : "its header", 0);
    if (!document->source) return NULL;
    JsonColumn *values = document->values = json_column_new(names_all(parser->as_text));
    if (!(values ? parse_more(parser, values, most) : fail_memory(ctx, 0))) return NULL;
    bool is_whole = !self->has_started && parser->at == parser->end;
    if (is_whole) report_progress(ctx, "loading", parser->text.length, parser->text.length);
    if (is_whole && !check_text_keys(parser, values)) return NULL;
    self->has_started = true;
    self->left -= values->count;
    if (values->count == 0 && !self->is_lines) return fail_null(ctx, "its JSON is empty");
    Cells cells = {document, values, .count = values->count};
    if (is_whole && is_one_value(self, values)) return cell_item(ctx, &cells, 0);
    return self->decoded ? cells_item(ctx, &cells) : fail_null(ctx, "more follows its JSON value");
}

static Item *next_values(Context *ctx, RowStream *stream, int64_t count) {
    Reader *self = (Reader *)stream;
    JsonParser *parser = &self->parser;
    if (self->has_started && (self->left == 0 || parser->at == parser->end))
        return item_new(ctx, ITEM_NONE);
    JsonDocument *document = memory_alloc(ctx, 1, sizeof *document);
    if (!document) return NULL;
    *document = (JsonDocument){.refs = 1, .keeps_records = self->decoded != NULL};
    parser->ctx = ctx;
    Item *item = read_document(self, document, min_int(count, self->left));
    json_document_release(document);
    stream->done = parser->at - parser->text.start;
    return item;
}

static void close_reader(RowStream *stream) {
    input_release(((Reader *)stream)->decoded);
    memory_free(stream);
}

static Reader reader_of(Bytes text, Input *decoded) {
    const char *end = bytes_end(text);
    return (Reader){
        {next_values, close_reader, .total = text.length},
        {.text = text, .input = decoded, .at = json_skip_blanks(text.start, end), .end = end},
        decoded,
        .left = INT64_MAX};
}

static RowStream *open_reader(Context *ctx, Input *input, const FileOptions *options,
                              bool is_lines) {
    if (options->columns) {
        fail(ctx, "columns= has no meaning for JSON Lines, whose records are read whole");
        hint(ctx, "table(x, columns=names) picks some columns");
        return NULL;
    }
    Bytes text;
    SCOPED_INPUT decoded = input_decode(ctx, input, options->encoding, &text);
    Reader *self = decoded ? memory_alloc(ctx, 1, sizeof *self) : NULL;
    if (!self) return NULL;
    *self = reader_of(text, input_retain(decoded));
    self->is_lines = is_lines;
    self->parser.as_text = options->table.as_text;
    if (options->limits_rows) self->left = options->most_rows;
    return &self->stream;
}

/* ---- The formats ---- */

Item *json_parse(Context *ctx, Bytes text) {
    Reader reader = reader_of(text, NULL);
    return next_values(ctx, &reader.stream, INT64_MAX);
}

/* Consumes the stream. */
static Item *read_all(Context *ctx, RowStream *stream) {
    Item *item = stream ? next_values(ctx, stream, INT64_MAX) : NULL;
    if (stream) close_reader(stream);
    return item;
}

Item *json_read(Context *ctx, Input *input, const FileOptions *options) {
    return read_all(ctx, open_reader(ctx, input, options, false));
}

static RowStream *open_lines(Context *ctx, Input *input, const FileOptions *options) {
    return open_reader(ctx, input, options, true);
}

static Item *json_lines_read(Context *ctx, Input *input, const FileOptions *options) {
    return read_all(ctx, open_lines(ctx, input, options));
}

const Format json_format = {.name = "json",
                            .extension = ".json",
                            .read = json_read,
                            .write = json_write,
                            .takes = TAKES_ENCODING | TAKES_TEXT,
                            .has_lists = true};

const Format json_lines_format = {.name = "jsonl",
                                  .extension = ".jsonl",
                                  .read = json_lines_read,
                                  .write = json_lines_write,
                                  .takes = TAKES_ENCODING | TAKES_TEXT | TAKES_SELECTION,
                                  .open_rows = open_lines,
                                  .has_lists = true,
                                  .other_extensions = {".ndjson"}};
