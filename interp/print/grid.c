/* The elements of a tensor in nested brackets: one row per line, each column aligned to the right,
 * or on a terminal at the decimal point. What does not fit loses the middle of each axis, and only
 * the elements shown are ever read. */
#include "interp/print/printer.h"
#include "ops/base/memory.h"

#include <string.h>

enum { SEPARATOR_WIDTH = 2, GAP_WIDTH = 5, ROOM_FOR_NESTED_SUMMARY = 24 };

typedef struct {
    int64_t width;
    int64_t whole, fraction; /* The most that its numbers have before the point, and from it on. */
} Column;

typedef struct {
    Printer *printer;
    Tensor *x;
    int last;                /* The axis that runs along a line. */
    int64_t shown[MAX_AXES]; /* How much of each axis. */
    Column *columns;         /* Those shown, or NULL for no padding. */
    int64_t even_width;      /* Or, above 0, of every element of a vector that wraps. */
    int64_t indent;          /* Of the first bracket. */
    Text cell;
} Grid;

static void grid_free(Grid *grid) {
    memory_free(grid->columns);
    text_free(&grid->cell);
}

/* Leaves an element's text in grid->cell. */
static bool read_cell(Grid *grid, int64_t position, int64_t *width) {
    grid->cell.length = 0;
    if (!add_number(grid->printer, &grid->cell, tensor_get(grid->x, position))) return false;
    *width = display_width(grid->cell.bytes, grid->cell.length);
    return text_check(grid->printer->ctx, &grid->cell) && printer_check(grid->printer);
}

/* The width of grid->cell from its decimal point on, or 0 if it does not line up there. */
static int64_t fraction_width(const Grid *grid) {
    if (!grid->printer->terminal || !dtype_is_float(grid->x->dtype) ||
        strchr(grid->cell.bytes, 'e'))
        return 0;
    return (int64_t)strlen(strchrnul(grid->cell.bytes, '.'));
}

static void widen(Column *column, int64_t width, int64_t fraction) {
    if (fraction) column->whole = max_int(column->whole, width - fraction);
    column->fraction = max_int(column->fraction, fraction);
    column->width = max_int(max_int(column->width, width), column->whole + column->fraction);
}

static int64_t child_position(const Grid *grid, int axis, int64_t position, int64_t index) {
    int64_t size = grid->x->shape[axis];
    return position * size + shown_position(index, grid->shown[axis], size);
}

static bool is_cut(const Grid *grid, int axis) {
    return grid->shown[axis] < grid->x->shape[axis];
}

/* ---- Choosing what to show ---- */

/* Matrices have a blank line between them. A double cannot overflow here. */
static double count_lines(const Grid *grid) {
    double lines = 1;
    for (int axis = grid->last - 1; axis >= 0; axis--) {
        double items = (double)grid->shown[axis], blank = axis < grid->last - 1;
        lines = items * lines + (items - 1) * blank + is_cut(grid, axis) * (1 + blank);
    }
    return lines;
}

static void fit_rows(Grid *grid, int64_t rows) {
    if (!grid->printer->terminal || count_lines(grid) <= (double)rows) return;
    if (grid->last == 1) rows = min_int(rows, MOST_ROWS_WHEN_CUT + 1);
    for (int axis = 0; axis < grid->last; axis++)
        grid->shown[axis] = min_int(grid->shown[axis], rows);
    while (count_lines(grid) > (double)rows) {
        int longest = 0;
        for (int axis = 1; axis < grid->last; axis++)
            if (grid->shown[axis] > grid->shown[longest]) longest = axis;
        if (grid->shown[longest] == 1) return;
        grid->shown[longest]--;
    }
}

static bool measure(Grid *grid, int axis, int64_t position) {
    for (int64_t i = 0; i < grid->shown[axis]; i++) {
        int64_t child = child_position(grid, axis, position, i), width;
        if (!(axis < grid->last ? measure(grid, axis + 1, child) : read_cell(grid, child, &width)))
            return false;
        if (axis == grid->last) widen(&grid->columns[i], width, fraction_width(grid));
    }
    return true;
}

static bool measure_columns(Grid *grid, int64_t count) {
    memory_free(grid->columns);
    grid->shown[grid->last] = count;
    grid->columns = memory_zeroed(grid->printer->ctx, count, sizeof *grid->columns);
    return grid->columns && measure(grid, 0, 0);
}

/* With its brackets, and the comma that may follow them. */
static int64_t line_width(const Grid *grid) {
    int64_t width = grid->indent + 2 * grid->x->ndim + 1 - SEPARATOR_WIDTH;
    for (int64_t i = 0; i < grid->shown[grid->last]; i++)
        width += grid->columns[i].width + SEPARATOR_WIDTH;
    return width + is_cut(grid, grid->last) * GAP_WIDTH;
}

/* Drops the column next to the gap. */
static void drop_column(Grid *grid) {
    int64_t count = --grid->shown[grid->last], dropped = (count + 1) / 2;
    memmove(grid->columns + dropped, grid->columns + dropped + 1,
            (count - dropped) * sizeof *grid->columns);
}

/* A vector goes on over more lines, if it then fits. */
static void try_wrapping(Grid *grid, int64_t rows) {
    int64_t widest = 0, size = grid->x->size;
    for (int64_t i = 0; i < size; i++) widest = max_int(widest, grid->columns[i].width);
    int64_t per_line = (grid->printer->columns - grid->indent - 1) / (widest + SEPARATOR_WIDTH);
    if (size <= per_line * rows) grid->even_width = widest;
}

static bool fit_columns(Grid *grid, int64_t rows) {
    int64_t size = grid->x->shape[grid->last], columns = grid->printer->columns;
    int64_t most = (columns / (1 + SEPARATOR_WIDTH) + 1) * (grid->last == 0 ? rows : 1);
    if (!measure_columns(grid, min_int(size, most))) return false;
    if (!is_cut(grid, grid->last) && line_width(grid) <= columns) return true;
    if (grid->last == 0 && !is_cut(grid, 0)) try_wrapping(grid, rows);
    if (grid->even_width) return true;
    if (grid->printer->depth > 0) columns -= ROOM_FOR_NESTED_SUMMARY;
    while (grid->shown[grid->last] > 1 && line_width(grid) > columns) drop_column(grid);
    return true;
}

/* ---- Writing ---- */

static void put_separator(Grid *grid, int axis) {
    Printer *printer = grid->printer;
    put(printer, ",");
    if (axis < grid->last - 1) put_newline(printer, 0);
    bool line_is_full =
        grid->even_width && printer->column + grid->even_width + 2 > printer->columns - 1;
    if (axis < grid->last || line_is_full) {
        put_newline(printer, grid->indent + axis + 1);
    } else {
        put_blanks(printer, 1);
    }
}

static bool put_cell(Grid *grid, int64_t position, int64_t column) {
    int64_t width;
    if (!read_cell(grid, position, &width)) return false;
    Column room = grid->even_width || !grid->columns ? (Column){.width = grid->even_width}
                                                     : grid->columns[column];
    int64_t fraction = room.fraction ? fraction_width(grid) : 0;
    int64_t after = fraction ? room.fraction - fraction : 0;
    put_blanks(grid->printer, room.width - width - after);
    text_add_bytes(grid->printer->out, grid->cell.bytes, grid->cell.length);
    grid->printer->column += width;
    put_blanks(grid->printer, after);
    return true;
}

static bool put_axis(Grid *grid, int axis, int64_t position) {
    Printer *printer = grid->printer;
    put(printer, "[");
    for (int64_t i = 0; i < grid->shown[axis] && !printer->overflowed; i++) {
        int64_t child = child_position(grid, axis, position, i);
        if (i > 0) put_separator(grid, axis);
        if (!(axis < grid->last ? put_axis(grid, axis + 1, child) : put_cell(grid, child, i)))
            return false;
        if (!gap_follows(i, grid->shown[axis], grid->x->shape[axis])) continue;
        put_separator(grid, axis);
        put_styled(printer, STYLE_DIM, "...");
        printer->was_cut = true;
    }
    put(printer, "]");
    return true;
}

bool put_grid(Printer *printer, Tensor *x, int64_t rows) {
    __attribute__((cleanup(grid_free)))
    Grid grid = {.printer = printer, .x = x, .last = x->ndim - 1, .indent = printer->column};
    memcpy(grid.shown, x->shape, x->ndim * sizeof *x->shape);
    bool is_one_row = x->size == x->shape[grid.last];
    if (printer->one_line && !is_one_row) return printer->overflowed = true;
    if (printer->one_line || (is_one_row && !printer->terminal)) return put_axis(&grid, 0, 0);
    fit_rows(&grid, rows);
    if (printer->terminal && count_lines(&grid) > (double)rows) {
        put_styled(printer, STYLE_DIM, "[...]");
        return printer->was_cut = true;
    }
    bool measured =
        printer->terminal ? fit_columns(&grid, rows) : measure_columns(&grid, x->shape[grid.last]);
    return measured && put_axis(&grid, 0, 0);
}
