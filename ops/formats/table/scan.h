/* Splitting a table of text into rows and cells. Any thread may call these. */
#ifndef TSR_OPS_FORMATS_TABLE_SCAN_H
#define TSR_OPS_FORMATS_TABLE_SCAN_H

#include "ops/formats/io/utf8.h"

enum { BLANKS = ' ' }; /* As a separator: any run of spaces and tabs. */

typedef struct {
    Bytes text; /* The whole file. */
    char separator;
    bool single_quotes;   /* 'a, b' is one cell too. */
    bool keeps_blanks;    /* Around cells. */
    bool keeps_guards;    /* See looks_like_formula. */
    const char *comments; /* What every comment starts with, or NULL to judge each # by its line. */
    int64_t width;        /* 0 while it is not known. */
    bool starts_with_text; /* Then a line such as #ff0000,255 is a row, and no comment. */
    const char *body;      /* Where the rows start, or NULL. The next two apply from there on. */
    bool has_header;       /* Then any line of the table's width is a row. */
    bool keeps_empty;      /* A row with no value in any cell. */
} Dialect;

typedef struct {
    Bytes text; /* Without blanks or quotes around it, but with inner quotes still doubled. */
    char quote; /* Or 0. */
} Cell;

/* Starts as {at} at the start of a row, and ends at the row's line end. */
typedef struct {
    const char *at;
    bool has_ended;
    bool is_broken; /* The quote at `at` is not closed. */
} Cursor;

static inline bool is_line_end(char character) {
    return character == '\n' || character == '\r';
}

static inline bool is_padding(const Dialect *dialect, char character) {
    if (dialect->keeps_blanks) return false;
    return character == ' ' || (character == '\t' && dialect->separator != '\t');
}

/* False after the row's last cell. */
bool next_cell(const Dialect *dialect, Cursor *cursor, Cell *cell);

/* Whether the cell that next_cell read at `place` had blanks around it. */
bool was_trimmed(const Dialect *dialect, const char *place, Cell cell);

typedef struct {
    const char *start;
    Cursor after;
    int64_t count;  /* Of all its cells, */
    int64_t filled; /* of those up to the last that is not empty, */
    int64_t used;   /* and of those that are not empty. */
} RowShape;

RowShape measure_row(const Dialect *dialect, const char *start);

/* Whether it starts with #. */
bool may_be_comment(const RowShape *row);

/* In double quotes. */
bool is_all_quoted(const Dialect *dialect, const RowShape *row);

/* Empty cells at the end of a row do not count against it. */
static inline bool row_fits(const RowShape *row, int64_t width) {
    return row->filled <= width && width <= row->count;
}

/* The first lines of two kinds that were left out, though they may be data. */
typedef struct {
    const char *empty;   /* Nothing but separators, or an empty line in a single column. */
    const char *comment; /* Of the table's width. */
} Passed;

/* The start of the first row from the line at `at` on, past comments and empty lines, or else
 * `limit`. Fills what is NULL in *passed. */
const char *next_row(const Dialect *dialect, const char *at, const char *limit, Passed *passed);

/* Of any kind: LF, CRLF or CR. */
int64_t count_line_ends(const char *at, const char *end);

/* The start of the line after the one that holds `at`, or the end of the text. */
const char *next_line(Bytes text, const char *at);

/* Whether a spreadsheet would run this text, after any apostrophes, as a formula. An apostrophe
 * before such text in a file is a guard, and no part of it. */
bool looks_like_formula(Bytes text);

/* Whether a writer must quote this text, lest it be split, trimmed or taken for a comment. */
bool needs_quotes(Bytes text, char separator, int64_t width);

/* Appends what the cell says. */
void append_cell(const Dialect *dialect, Text *out, Cell cell);

#endif
