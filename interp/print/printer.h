/* What the files of this folder share. A `rows` argument is how many lines the value may take. */
#ifndef TSR_INTERP_PRINT_PRINTER_H
#define TSR_INTERP_PRINT_PRINTER_H

#include "interp/print/format_spec.h"
#include "interp/print/print.h"
#include "interp/print/style.h"
#include "interp/values/dict.h"

/* The columns and rows of anything but a terminal. */
#define UNLIMITED (INT64_MAX / 4)

enum { TERMINAL_DIGITS = 6 };

/* A value that has to be cut anyway does not fill the window. */
enum { MOST_ROWS_WHEN_CUT = 12 };

typedef struct {
    int64_t length, line, column;
} Place;

typedef struct {
    Context *ctx;
    Text *out;
    bool terminal, colour;
    const FormatSpec *spec; /* For every element, or NULL. */
    int64_t columns;
    int64_t line, column; /* Where the text now ends. */
    int depth;            /* Of lists and dicts. */
    bool one_line;        /* Trying whether a value fits the rest of this line. */
    bool overflowed;      /* It does not. Printing returns early, and the try is taken back. */
    bool was_cut;         /* The value just printed is not all there. */
} Printer;

/* ---- printer.c ---- */

void put(Printer *printer, const char *string);
void put_blanks(Printer *printer, int64_t count);
void put_styled(Printer *printer, const char *style, const char *string);
void put_newline(Printer *printer, int64_t indent);

/* Accounts for what was appended to `out` directly, from `start` on. */
void printer_advance(Printer *printer, int64_t start);

Place printer_place(const Printer *printer);
void printer_return_to(Printer *printer, Place place);

/* False, with the error recorded, after Ctrl-C or when memory has run out. */
bool printer_check(Printer *printer);

/* Appends a number without its dtype. Only a format spec can make it fail. */
bool add_number(const Printer *printer, Text *out, Scalar number);

/* ---- One for each file ---- */

bool put_value(Printer *printer, Value value, int64_t rows);
bool put_container(Printer *printer, Value list_or_dict, int64_t rows);
bool put_array(Printer *printer, Tensor *x, int64_t rows); /* A tensor with axes, or a batch. */
bool put_tagged(Printer *printer, const struct Tagged *x, int64_t rows);
bool put_grid(Printer *printer, Tensor *x, int64_t rows); /* The brackets, for a size above 0. */

/* The comment after a value that was cut. Only the outermost tensor's has statistics. */
bool put_summary(Printer *printer, Value value);

bool is_table(Value value);
bool put_table(Printer *printer, Dict *columns, int64_t rows);

/* Of `size` items cut to `shown`, the first half of these come before the gap. */
static inline int64_t shown_position(int64_t index, int64_t shown, int64_t size) {
    return index < (shown + 1) / 2 ? index : size - (shown - index);
}

static inline bool gap_follows(int64_t index, int64_t shown, int64_t size) {
    return shown < size && index + 1 == (shown + 1) / 2;
}

#endif
