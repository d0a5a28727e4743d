#include "ops/formats/json/json.h"

#include "ops/base/memory.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/json/cells.h"
#include "ops/formats/json/parser.h"

/* ---- Messages ---- */

static Quoted excerpt(Bytes text, const char *at) {
    Bytes rest = {at, min_int(bytes_end(text) - at, 24)};
    const char *line_end = memchr(at, '\n', (size_t)rest.length);
    return in_quotes(line_end && line_end > at ? bytes_between(at, line_end) : rest);
}

static bool fail_at(const JsonParser *parser, const char *cause) {
    return fail(parser->ctx, "%s on line %lld, at %s", cause,
                (long long)line_of(parser->text, parser->at),
                excerpt(parser->text, parser->at).text);
}

static bool hint_at_syntax(const JsonParser *parser) {
    Context *ctx = parser->ctx;
    const char *before = parser->at;
    while (before > parser->text.start && strchr(" \t\r\n", before[-1])) before--;
    char found = *parser->at;
    if (before > parser->text.start && before[-1] == ',' && (found == ']' || found == '}'))
        return hint(ctx, "JSON has no comma after the last item");
    if (found == '/' || found == '#') return hint(ctx, "JSON has no comments");
    if (found == '\'') return hint(ctx, "JSON's strings are in double quotes");
    return found && strchr("TFN", found) && hint(ctx, "JSON's words are true, false and null");
}

static bool refuse(const JsonParser *parser) {
    Context *ctx = parser->ctx;
    switch (parser->fault) {
    case FAULT_MEMORY: return fail_memory(ctx, 0);
    case FAULT_INTERRUPTED: return ctx->interrupted && keep_going(ctx);
    case FAULT_DEPTH: return fail(ctx, "its JSON nests more than %d deep", MAX_ITEM_DEPTH);
    case FAULT_ENCODING:
        fail_at(parser, "it is not UTF-8 text");
        return hint(ctx, "name its encoding, as in encoding=\"cp1252\"");
    case FAULT_LONG_INTEGER:
        fail_at(parser, "an integer does not fit 64 bits");
        return hint(ctx, "text=\"KEY\" reads the numbers under a key as strings");
    case FAULT_MORE_FOLLOWS:
        fail_at(parser, "more follows its JSON value");
        return hint(ctx, "JSON Lines has one value on each line, with no commas between");
    default:
        if (parser->at == parser->end) return fail(ctx, "its JSON is cut short");
        fail_at(parser, "it is not valid JSON");
        return hint_at_syntax(parser);
    }
}

static void mention(const JsonParser *parser, const char *at, const char *what) {
    if (at && parser->input)
        warn_about_file(parser->ctx, parser->input->name, "line %lld, at %s, %s",
                        (long long)line_of(parser->text, at), excerpt(parser->text, at).text, what);
}

/* ---- Reading ---- */

static bool has_key(const JsonColumn *column, Bytes name) {
    if (!column) return false;
    for (int64_t i = 0; column->keys && i < column->keys->names->count; i++) {
        const JsonColumn *field = column->keys->fields[i];
        if (field && bytes_equal(vocabulary_string(column->keys->names, i), name)) return true;
        if (has_key(field, name)) return true;
    }
    return has_key(column->elements, name);
}

static bool parse_all(JsonParser *parser, JsonColumn *values) {
    parser->end = bytes_end(parser->text);
    parser->at = json_skip_blanks(parser->text.start, parser->end);
    bool is_parsed = json_parse_run(parser, &(JsonRun){.column = values});
    text_free(&parser->unescaped);
    if (!is_parsed) return refuse(parser);
    report_progress(parser->ctx, "loading", parser->text.length, parser->text.length);
    json_column_shrink(values);
    for (int64_t i = 0; parser->as_text && i < parser->as_text->count; i++) {
        Bytes name = strings_at(parser->as_text, i);
        if (!has_key(values, name))
            return fail(parser->ctx, "text= names %s, but no key has that name",
                        in_quotes(name).text);
    }
    mention(parser, parser->repeated_key, "repeats a key; only the last value is kept");
    mention(parser, parser->lone_surrogate,
            "has half of a surrogate pair, which is read as U+FFFD");
    return true;
}

static Item *read_document(JsonParser *parser, JsonDocument *document, bool is_lines) {
    Context *ctx = parser->ctx;
    document->source = input_new(ctx, parser->input ? parser->input->name : "its header", 0);
    if (!document->source) return NULL;
    document->values = json_column_new(names_all(parser->as_text));
    if (!(document->values ? parse_all(parser, document->values) : fail_memory(ctx, 0)))
        return NULL;
    Cells values = {document, document->values, 0, .count = document->values->count};
    if (values.count == 1 && !is_lines) return cell_item(ctx, &values, 0);
    return parser->input ? cells_item(ctx, &values) : fail_null(ctx, "more follows its JSON value");
}

static Item *read_text(JsonParser parser, bool is_lines) {
    JsonDocument *document = memory_alloc(parser.ctx, 1, sizeof *document);
    if (!document) return NULL;
    *document = (JsonDocument){.refs = 1, .keeps_records = parser.input != NULL};
    Item *item = read_document(&parser, document, is_lines);
    json_document_release(document);
    return item;
}

Item *json_parse(Context *ctx, Bytes text) {
    return read_text((JsonParser){ctx, .text = text}, false);
}

static Item *read_file(Context *ctx, Input *input, const FileOptions *options, bool is_lines) {
    Bytes text;
    SCOPED_INPUT decoded = input_decode(ctx, input, options->encoding, &text);
    if (!decoded) return NULL;
    if (json_skip_blanks(text.start, bytes_end(text)) == bytes_end(text))
        return is_lines ? item_new(ctx, ITEM_LIST) : fail_null(ctx, "it has nothing but blanks");
    return read_text((JsonParser){ctx, text, decoded, .as_text = options->table.as_text}, is_lines);
}

Item *json_read(Context *ctx, Input *input, const FileOptions *options) {
    return read_file(ctx, input, options, false);
}

static Item *json_lines_read(Context *ctx, Input *input, const FileOptions *options) {
    return read_file(ctx, input, options, true);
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
                                  .takes = TAKES_ENCODING | TAKES_TEXT,
                                  .has_lists = true,
                                  .other_extensions = {".ndjson"}};
