#include "interp/debug/tools/places.h"

#include "interp/print/style.h"
#include "interp/print/unicode.h"

#include <inttypes.h>

enum { WIDEST_LINE = 160, LINES_AROUND = 5, LEVELS_AROUND = 10 };

static void add_clipped(Text *out, const char *text, size_t length, int64_t columns) {
    size_t kept = bytes_in_columns(text, length, columns);
    print_harmless(out, text, kept, "\t");
    if (kept < length) text_add(out, "...");
}

void add_source_line(Text *out, const Source *source, uint32_t offset, int64_t columns) {
    Span line = source_position(source, offset).line_span;
    line.start += (uint32_t)strspn(source->text + line.start, " \t");
    add_clipped(out, source->text + line.start, span_length(line), columns);
}

static void write_marked_place(Text *out, const Level *level, const char *mark, bool colour) {
    const Source *source = program_source(level->program);
    SCOPED_TEXT heading = {0};
    print_harmless(&heading, source->name, strlen(source->name), "");
    text_printf(&heading, ":%" PRIu32, source_position(source, level->place).line);
    if (level->function) text_printf(&heading, ", in %s", level->function->signature.name);
    out->failed |= heading.failed;
    text_add(out, mark);
    text_add_styled(out, colour, STYLE_BOLD, text_string(&heading));
    text_printf(out, "\n%*s    ", (int)strlen(mark), "");
    add_source_line(out, source, level->place, WIDEST_LINE);
    text_add(out, "\n");
}

void write_place(Text *out, const Level *level, bool colour) {
    write_marked_place(out, level, "", colour);
}

/* Of a deep recursion, only the two ends and the neighbours of the chosen level are shown. */
void write_levels(Text *out, const Levels *levels, const Level *chosen, bool colour) {
    int64_t at = chosen - levels->levels, left_out = 0;
    for (int64_t i = levels->count - 1; i >= 0; i--) {
        bool is_shown =
            i == 0 || i + 2 >= levels->count || (i > at - LEVELS_AROUND && i < at + LEVELS_AROUND);
        if (is_shown && left_out) text_printf(out, "  ... %" PRId64 " more\n", left_out);
        left_out = is_shown ? 0 : left_out + 1;
        if (is_shown) write_marked_place(out, &levels->levels[i], i == at ? "> " : "  ", colour);
    }
}

void write_listing(Text *out, const Level *level) {
    const Source *source = program_source(level->program);
    int64_t at = source_position(source, level->place).line - source->first_line;
    int64_t end = min_int(at + LINES_AROUND + 1, source->line_count);
    for (int64_t i = max_int(at - LINES_AROUND, 0); i < end; i++) {
        if (source->line_starts[i] == source->length) break;
        Span line = source_position(source, source->line_starts[i]).line_span;
        text_printf(out, "%c%4" PRId64 "%s", i == at ? '>' : ' ', i + source->first_line,
                    span_length(line) ? "  " : "");
        add_clipped(out, source->text + line.start, span_length(line), WIDEST_LINE);
        text_add(out, "\n");
    }
}
