/* An error as users see it: place, cause, the source line with marks and shapes, hint and calls. */
#include "interp/print/style.h"
#include "interp/print/unicode.h"
#include "interp/runtime/trace.h"
#include "lang/characters.h"

#include <inttypes.h>
#include <string.h>

enum { INDENT = 4, WIDEST_LINE = 160, BEFORE_CARET = 60 };

static void add_harmless(Text *out, const char *text) {
    print_harmless(out, text, strlen(text), "\n");
}

static void write_position(Text *out, const Source *source, uint32_t offset) {
    Position position = source_position(source, offset);
    add_harmless(out, source->name);
    text_printf(out, ":%" PRIu32 ":%" PRIu32, position.line, position.column);
}

/* The part of a line that is shown: without its indentation, and cut if it is long. */
static Span window_of(const Source *source, Span line, uint32_t caret) {
    Span window = line;
    while (window.start < caret && strchr(" \t", source->text[window.start])) window.start++;
    if (span_length(window) <= WIDEST_LINE) return window;
    if (caret - window.start > BEFORE_CARET) window.start = caret - BEFORE_CARET;
    window.end = (uint32_t)min_int(window.end, window.start + WIDEST_LINE);
    while (window.start < caret && character_continues(source->text[window.start])) window.start++;
    while (window.end > caret && character_continues(source->text[window.end])) window.end--;
    return window;
}

static bool span_holds(Span span, uint32_t offset) {
    return offset >= span.start && offset < span.end;
}

static char mark_at(const Trace *trace, Span caret, uint32_t offset) {
    for (int i = 0; i < trace->note_count; i++) {
        if (span_holds(trace->notes[i].span, offset)) return '~';
    }
    if (span_holds(caret, offset) || offset == caret.start) return '^';
    return trace->note_count == 0 && span_holds(trace->span, offset) ? '~' : ' ';
}

typedef struct {
    Text code, marks, shapes;
} Rows;

static void add_shapes_at(Rows *rows, const Trace *trace, uint32_t offset) {
    for (int i = 0; i < trace->note_count; i++) {
        const Note *note = &trace->notes[i];
        if (note->span.start != offset || !note->shape.text[0]) continue;
        text_repeat(&rows->shapes, ' ',
                    max_int(rows->marks.length - rows->shapes.length, rows->shapes.length > 0));
        text_add(&rows->shapes, note->shape.text);
    }
}

static void lay_out(Rows *rows, const Trace *trace, Span caret) {
    const Source *source = program_source(trace->program);
    Span line = source_position(source, caret.start).line_span;
    Span window = window_of(source, line, caret.start);
    bool is_cut = window.start > line.start + strspn(source->text + line.start, " \t");
    text_add(&rows->code, is_cut ? "... " : "");
    text_repeat(&rows->marks, ' ', rows->code.length);
    for (uint32_t at = window.start, next; at < window.end; at = next) {
        for (next = at + 1; next < window.end && character_continues(source->text[next]);) next++;
        int64_t before = rows->code.length;
        print_harmless(&rows->code, source->text[at] == '\t' ? " " : source->text + at, next - at,
                       "");
        add_shapes_at(rows, trace, at);
        text_repeat(
            &rows->marks, mark_at(trace, caret, at),
            display_width(text_string(&rows->code) + before, (size_t)(rows->code.length - before)));
    }
    if (caret.start >= window.end) text_add(&rows->marks, "^");
    if (window.end < line.end) text_add(&rows->code, " ...");
}

static void write_row(Text *out, Text *row, bool colour, const char *style) {
    int64_t length = row->length;
    while (length > 0 && row->bytes[length - 1] == ' ') length--;
    out->failed |= row->failed;
    if (length > 0) {
        row->bytes[length] = '\0';
        text_repeat(out, ' ', INDENT);
        text_add_styled(out, colour, style, row->bytes);
        text_add(out, "\n");
    }
    text_free(row);
}

static void write_source(Text *out, const Trace *trace, Span caret, bool colour) {
    Rows rows = {0};
    lay_out(&rows, trace, caret);
    write_row(out, &rows.code, false, "");
    write_row(out, &rows.marks, colour, STYLE_ERROR);
    write_row(out, &rows.shapes, colour, STYLE_DIM);
}

static void write_calls(Text *out, const Trace *trace) {
    for (int i = 0; i < trace->call_count; i++) {
        const TracedCall *call = &trace->calls[i];
        if (i + 1 == trace->call_count && trace->calls_left_out) {
            text_printf(out, "  ... %" PRId64 " more calls\n", trace->calls_left_out);
        }
        text_add(out, "  in ");
        add_harmless(out, call->function);
        text_add(out, ", called at ");
        write_position(out, program_source(call->program), call->span.start);
        if (call->repeats > 1) text_printf(out, " (%" PRId64 " times)", call->repeats);
        text_add(out, "\n");
    }
}

void trace_write(Text *out, const Trace *trace, const Error *error, const char *severity,
                 bool colour) {
    bool has_place = trace_has_place(trace, error);
    Span caret = span_length(trace->caret) ? trace->caret : trace->span;
    if (has_place) {
        write_position(out, program_source(trace->program), caret.start);
        text_add(out, ": ");
    }
    text_add_styled(out, colour, STYLE_ERROR, severity);
    text_add(out, ": ");
    add_harmless(out, error->message);
    text_add(out, "\n");
    if (has_place) write_source(out, trace, caret, colour);
    if (has_place) add_harmless(out, trace->details);
    if (error->hint[0]) {
        text_add_styled(out, colour, STYLE_BOLD, "hint");
        text_add(out, ": ");
        add_harmless(out, error->hint);
        text_add(out, "\n");
    }
    if (has_place) write_calls(out, trace);
}
