/* A tensor as rows of numbers, the marked ones in brackets. A row is a run along the last axis, or
 * a sequence of single numbers. What does not fit is cut to a window around the first mark. */
#include "interp/explain/step.h"
#include "interp/print/style.h"
#include "ops/base/number_text.h"
#include "ops/offsets.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MOST_ROWS = 8, DIGITS = 4, INDENT = NOTE_INDENT + 2 };

static const char GAP[] = "...";

typedef struct {
    Page *page;
    const Tensor *x;
    const bool *marks;
    bool rows_are_sequences;
    int64_t row_count, first_row, end_row, first_column, end_column;
    int64_t label_width, cell_width;
} Drawing;

static int64_t row_start(const Drawing *drawing, int64_t row) {
    const Tensor *x = drawing->x;
    return drawing->rows_are_sequences ? batch_offsets(x)[row] : row * x->shape[x->ndim - 1];
}

static int64_t row_length(const Drawing *drawing, int64_t row) {
    return row_start(drawing, row + 1) - row_start(drawing, row);
}

/* The index that gives the row, such as "2, 0:". A vector needs none. */
static void add_label(Text *out, const Drawing *drawing, int64_t row) {
    const Tensor *x = drawing->x;
    int64_t index[MAX_AXES + 1] = {row}, *own = index + tensor_is_batch(x);
    for (int axis = x->ndim - 2; axis >= 0; row /= x->shape[axis--])
        own[axis] = row % x->shape[axis];
    if (tensor_is_batch(x) && x->ndim > 1) {
        index[0] = offsets_find(x->offsets, own[0]);
        own[0] -= batch_offsets(x)[index[0]];
    }
    const char *noun = drawing->rows_are_sequences ? "sequence " : "row ";
    for (int axis = 0; axis < tensor_rank(x) - 1; axis++)
        text_printf(out, "%s%" PRId64, axis ? "," : noun, index[axis]);
}

static int64_t cell_text(char *out, const Drawing *drawing, int64_t position) {
    return number_text_rounded(out, tensor_get(drawing->x, position), DIGITS);
}

/* Labels that would crowd out the numbers are left off. */
static void measure_labels(Drawing *drawing) {
    for (int64_t row = drawing->first_row; row < drawing->end_row; row++) {
        SCOPED_TEXT label = {0};
        add_label(&label, drawing, row);
        drawing->label_width = max_int(drawing->label_width, label.length ? label.length + 2 : 0);
    }
    if (drawing->label_width > drawing->page->columns / 2) drawing->label_width = 0;
}

/* Takes in columns from `first` for as long as they fit. Gives whether that is all the rest. */
static bool fit_columns(Drawing *drawing, int64_t first) {
    int64_t room = drawing->page->columns - INDENT - drawing->label_width - 2 * (int)sizeof GAP;
    drawing->first_column = first;
    drawing->cell_width = 0;
    for (drawing->end_column = first;; drawing->end_column++) {
        int64_t column = drawing->end_column, width = 0;
        char cell[NUMBER_TEXT_SIZE];
        for (int64_t row = drawing->first_row; row < drawing->end_row; row++)
            if (column < row_length(drawing, row))
                width = max_int(width, cell_text(cell, drawing, row_start(drawing, row) + column));
        if (width == 0) return true;
        width = max_int(width, drawing->cell_width);
        if (column > first && (column - first + 1) * (width + 3) > room) return false;
        drawing->cell_width = width;
    }
}

static void choose_window(Drawing *drawing) {
    const Tensor *x = drawing->x;
    const bool *mark = memchr(drawing->marks, true, x->size);
    int64_t position = mark ? mark - drawing->marks : 0;
    int64_t row = drawing->rows_are_sequences ? offsets_find(x->offsets, position)
                                              : position / x->shape[x->ndim - 1];
    int64_t column = position - row_start(drawing, row);
    drawing->first_row = max_int(min_int(row - 1, drawing->row_count - MOST_ROWS), 0);
    drawing->end_row = min_int(drawing->first_row + MOST_ROWS, drawing->row_count);
    measure_labels(drawing);
    if (!fit_columns(drawing, 0) && column >= drawing->end_column / 2)
        fit_columns(drawing, max_int(column - 1, 0));
}

/* Blanks wait in `owed`, so that no line ends in one. */
static void draw_cell(const Drawing *drawing, int64_t position, int64_t *owed) {
    Page *page = drawing->page;
    char cell[NUMBER_TEXT_SIZE], bracketed[NUMBER_TEXT_SIZE + 2];
    bool is_marked = drawing->marks[position];
    *owed += drawing->cell_width - cell_text(cell, drawing, position) + !is_marked;
    snprintf(bracketed, sizeof bracketed, "[%s]", cell);
    text_repeat(page->out, ' ', *owed);
    text_add_styled(page->out, page->colour, is_marked ? STYLE_BOLD : STYLE_DIM,
                    is_marked ? bracketed : cell);
    *owed = 1 + !is_marked;
}

static void draw_row(const Drawing *drawing, int64_t row) {
    Text *out = drawing->page->out;
    text_repeat(out, ' ', INDENT);
    int64_t start = out->length, length = row_length(drawing, row);
    if (drawing->label_width > 0) add_label(out, drawing, row);
    int64_t owed = drawing->label_width - (out->length - start);
    if (drawing->first_column > 0 && length > 0) {
        text_printf(out, "%*s%s", (int)owed, "", GAP);
        owed = 1;
    }
    for (int64_t column = drawing->first_column; column < min_int(length, drawing->end_column);
         column++)
        draw_cell(drawing, row_start(drawing, row) + column, &owed);
    if (length > drawing->end_column) text_printf(out, "%*s%s", (int)owed, "", GAP);
    text_add(out, "\n");
}

void draw_marked(Step *step, const Tensor *x, const bool *marks) {
    Drawing drawing = {&step->page, x, marks,
                       .rows_are_sequences = tensor_is_batch(x) && x->ndim == 1};
    drawing.row_count =
        drawing.rows_are_sequences ? batch_count(x) : x->size / x->shape[x->ndim - 1];
    choose_window(&drawing);
    if (drawing.first_row > 0) page_paragraph(&step->page, INDENT, NULL, GAP);
    for (int64_t row = drawing.first_row; row < drawing.end_row; row++) draw_row(&drawing, row);
    if (drawing.end_row < drawing.row_count) page_paragraph(&step->page, INDENT, NULL, GAP);
    if (drawing.first_column > 0)
        note(step, "  The first column shown is at position %" PRId64 ".", drawing.first_column);
}
