#include "ops/formats/io/blame.h"
#include "ops/formats/json/parser.h"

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

bool json_fail(const JsonParser *parser) {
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

void json_mention(const JsonParser *parser, const char *at, const char *what) {
    if (at && parser->input)
        warn_about_file(parser->ctx, parser->input->name, "line %lld, at %s, %s",
                        (long long)line_of(parser->text, at), excerpt(parser->text, at).text, what);
}
