#include "ops/formats/table/window.h"

/* The place after `count` rows, or NULL if the text may end inside them. */
static const char *end_of_rows(Dialect dialect, Bytes text, int64_t count) {
    const char *at = dialect.body = text.start, *end = bytes_end(text);
    dialect.text = text;
    for (; count > 0 && (at = next_row(&dialect, at, end, &(Passed){0})) < end; count--) {
        RowShape row = measure_row(&dialect, at);
        if (row.after.is_broken) return NULL;
        at = next_line(text, row.after.at);
    }
    return at < end ? at : NULL;
}

/* What earlier rows showed of a column's kind still holds, but their places are gone. */
static void move_notes(Table *table) {
    for (Column *column = table->columns; column < table->columns + table->dialect.width;
         column++) {
        for (Note note = 0; note < NOTE_COUNT; note++) {
            bool holds = note <= NOTE_NEEDS_CODE || note == NOTE_SURE_FRACTION;
            column->notes[note] = holds && column->notes[note] ? table->start : NULL;
        }
    }
}

/* Copies more and more of the file until the rows are whole, and sets *text to them. */
static Input *copy_rows(const Table *table, int64_t offset, int64_t size, int64_t count,
                        Bytes *text) {
    for (int64_t left = input_size(table->input) - offset; keep_going(table->ctx); size *= 2) {
        SCOPED_INPUT copy = input_new(table->ctx, "", min_int(size, left));
        if (!copy ||
            !input_copy(table->ctx, table->input, offset, input_room(copy), copy->bytes.length))
            break;
        const char *end = end_of_rows(table->dialect, copy->bytes, count);
        *text = end ? bytes_between(copy->bytes.start, end) : copy->bytes;
        if (end || size >= left) return input_retain(copy);
    }
    return NULL;
}

bool move_window(Table *table, Window *window, int64_t count) {
    enum { SMALLEST = 4096 };
    Bytes old = table->dialect.text, text;
    if (!name_columns(table)) return false;
    int64_t read = table->start - old.start, offset = window->offset + read;
    Input *copy = copy_rows(table, offset, SMALLEST + read + read / 4, count, &text);
    if (!copy) return false;
    table->lines_before += count_line_ends(old.start, table->start);
    input_release(window->copy);
    *window = (Window){copy, offset};
    table->dialect.text = text;
    table->dialect.body = table->start = text.start;
    table->is_windowed = true;
    move_notes(table);
    return true;
}
