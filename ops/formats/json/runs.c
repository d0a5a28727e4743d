/* A long array, or many lines, on all threads.
 *
 * Where a value starts cannot be known without reading all before it, so it is guessed: a part
 * starts where the text looks as it did between the last two values. A part counts only if the one
 * before it paused at exactly that place, so a wrong guess costs time and nothing else. A round is
 * never longer than what the run has had so far, which bounds that cost. */
#include "ops/formats/json/parser.h"

#include "ops/base/memory.h"
#include "ops/base/parallel.h"

enum { LARGEST_PART = 2 << 20, MOST_PARTS = 64, KEY_IN_LANDMARK = 24 };

typedef struct {
    _Alignas(64) JsonParser parser;
    JsonRun run;
    const char *start, *pause;
} Part;

static const char *at_most(const JsonParser *parser, const char *from, int64_t length) {
    return from + min_int(length, parser->end - from);
}

/* The last separator, with the brackets beside it and a record's first key. */
static Bytes landmark_of(const JsonParser *parser, const JsonRun *run) {
    const char *start = run->separator.start, *end = parser->at;
    const char *colon = memchr(end, ':', (size_t)(at_most(parser, end, KEY_IN_LANDMARK) - end));
    start -= start[-1] == '}' || start[-1] == ']' || start[-1] == '"';
    if (colon && *end == '{' && run->depth > 0) return bytes_between(start, colon);
    return bytes_between(start, end + (end < parser->end && strchr("{[\"", *end)));
}

/* Gives how many parts there are, which is at least one. */
static int plan_round(const JsonParser *parser, const JsonRun *run, int64_t size, int most,
                      Part *parts) {
    Bytes landmark = landmark_of(parser, run);
    int count = 0;
    for (const char *start = parser->at; start && count < most; count++) {
        Part *part = &parts[count];
        *part = (Part){{parser->ctx, parser->text, .as_text = parser->as_text, .is_part = true,
                        .at = start, .end = parser->end},
                       *run,
                       start,
                       at_most(parser, start, size)};
        size_t window = (size_t)(at_most(parser, part->pause, size) - part->pause);
        start = memmem(part->pause, window, landmark.start, (size_t)landmark.length);
        if (start)
            part->pause = start =
                json_skip_blanks(start + (parser->at - landmark.start), parser->end);
    }
    return count;
}

/* The first part fills the run's own column. */
static void parse_part(void *job, int64_t task, int worker) {
    (void)worker;
    Part *part = (Part *)job + task;
    JsonColumn *column = part->run.column;
    bool is_parsed = column && json_parse_stretch(&part->parser, &part->run, part->pause);
    if (!column || (is_parsed && task > 0 && !json_column_settle(column)))
        part->parser.fault = FAULT_MEMORY;
    text_free(&part->parser.unescaped);
}

static bool adopt(JsonParser *parser, JsonRun *run, const Part *part) {
    const JsonParser *done = &part->parser;
    if (done->fault) return json_refuse(parser, done->fault, done->at);
    if (part->run.column != run->column && !json_column_append(run->column, part->run.column))
        return json_refuse(parser, FAULT_MEMORY, done->at);
    if (!parser->lone_surrogate) parser->lone_surrogate = done->lone_surrogate;
    if (!parser->repeated_key) parser->repeated_key = done->repeated_key;
    parser->at = done->at;
    run->separator = part->run.separator;
    run->has_ended = part->run.has_ended;
    return true;
}

static bool parse_round(JsonParser *parser, JsonRun *run, int64_t so_far) {
    Context *ctx = parser->ctx;
    int most = parallel_workers(ctx, MOST_PARTS, so_far);
    Part parts[most];
    int count = plan_round(parser, run, min_int(1 + so_far / most, LARGEST_PART), most, parts);
    for (int i = 1; i < count; i++) parts[i].run.column = json_column_new(run->column->takes_text);
    bool is_sound = parallel_run_on(ctx, count, count, parse_part, parts) ||
                    json_refuse(parser, FAULT_INTERRUPTED, parser->at);
    for (int i = 0; is_sound && i < count && !run->has_ended && parser->at == parts[i].start; i++)
        is_sound = adopt(parser, run, &parts[i]);
    for (int i = 1; i < count; i++) json_column_free(parts[i].run.column);
    return is_sound;
}

/* A string that still waited for its code would bring its pages back. */
static bool leave_behind(JsonParser *parser, const JsonRun *run, const char *from) {
    if (!parser->input || parser->text.length <= LARGEST_PART) return true;
    if (!json_column_settle(run->column)) return json_refuse(parser, FAULT_MEMORY, parser->at);
    input_done_with(parser->input, bytes_between(from, parser->at));
    report_progress(parser->ctx, "loading", parser->at - parser->text.start, parser->text.length);
    return true;
}

bool json_parse_run(JsonParser *parser, JsonRun *run) {
    const char *start = parser->at;
    int64_t stretch = min_int(parser->ctx->parallel_threshold, LARGEST_PART);
    if (!json_parse_stretch(parser, run, at_most(parser, start, stretch))) return false;
    for (const char *from = start; !run->has_ended; from = parser->at) {
        if (parser->ctx->interrupted) return json_refuse(parser, FAULT_INTERRUPTED, parser->at);
        if (!(parser->is_part ? json_parse_stretch(parser, run, at_most(parser, from, LARGEST_PART))
                              : parse_round(parser, run, parser->at - start)))
            return false;
        if (!leave_behind(parser, run, from)) return false;
    }
    return true;
}
