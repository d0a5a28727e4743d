#include "ops/formats/table/scan.h"

#include "ops/base/decimal.h"
#include "ops/formats/io/blame.h"

static const char *skip_padding(const Dialect *dialect, const char *at) {
    while (at < bytes_end(dialect->text) && is_padding(dialect, *at)) at++;
    return at;
}

static const char *line_end(Bytes text, const char *at) {
    while (at < bytes_end(text) && !is_line_end(*at)) at++;
    return at;
}

const char *next_line(Bytes text, const char *at) {
    at = line_end(text, at);
    Bytes rest = bytes_between(at, bytes_end(text));
    return at + (bytes_begin(rest, BYTES("\r\n")) ? 2 : rest.length > 0);
}

int64_t count_line_ends(const char *at, const char *end) {
    typedef signed char Lanes __attribute__((vector_size(16)));
    enum { LANES = sizeof(Lanes), STEPS = 64 };
    int64_t count = 0;
    while (end - at > STEPS * LANES) {
        Lanes found = {0}, here, next;
        for (int step = 0; step < STEPS; step++, at += LANES) {
            memcpy(&here, at, LANES);
            memcpy(&next, at + 1, LANES);
            found -= (here == '\n') | ((here == '\r') & (next != '\n'));
        }
        for (int lane = 0; lane < LANES; lane++) count += found[lane];
    }
    return count + line_of(bytes_between(at, end), end) - 1;
}

/* ---- Cells ---- */

static inline bool ends_cell(const Dialect *dialect, const char *at) {
    return at == bytes_end(dialect->text) || *at == dialect->separator || is_line_end(*at) ||
           (*at == '\t' && dialect->separator == BLANKS);
}

/* NULL if there is none. Only double quotes can hold a line end. */
static const char *closing_quote(Bytes text, const char *opening) {
    const char *end = bytes_end(text);
    for (const char *at = opening + 1; at < end; at++) {
        if (*opening == '\'' && is_line_end(*at)) break;
        if (*at != *opening) continue;
        if (at + 1 == end || at[1] != *opening) return at;
        at++;
    }
    return NULL;
}

/* Gives the end of the cell, or NULL if the quote is ordinary text, as in `"Weird Al" Yankovic`. */
static const char *scan_quoted(const Dialect *dialect, Cursor *cursor, Cell *cell) {
    const char *opening = cursor->at, *closing = closing_quote(dialect->text, opening);
    if (closing) {
        const char *after = ends_cell(dialect, closing + 1) || dialect->separator == BLANKS
                                ? closing + 1
                                : skip_padding(dialect, closing + 1);
        *cell = (Cell){bytes_between(opening + 1, closing), *opening};
        if (ends_cell(dialect, after)) return after;
    }
    cursor->is_broken =
        *opening == '"' && (!closing || line_end(cell->text, opening + 1) < closing);
    return NULL;
}

static inline const char *scan_bare(const Dialect *dialect, const char *start, Cell *cell) {
    const char *end = start, *limit = bytes_end(dialect->text);
    char separator = dialect->separator;
    /* Every other character that can end a cell is a control code. */
    while (end < limit && *end != separator &&
           ((unsigned char)*end >= ' ' || !ends_cell(dialect, end)))
        end++;
    const char *last = end;
    while (last > start && is_padding(dialect, last[-1])) last--;
    *cell = (Cell){.text = bytes_between(start, last)};
    return end;
}

static void pass_separator(const Dialect *dialect, Cursor *cursor, const char *at) {
    const char *end = bytes_end(dialect->text);
    if (dialect->separator == BLANKS) {
        at = skip_padding(dialect, at);
        bool starts_comment = (!dialect->comments || *dialect->comments == '#') && at < end &&
                              *at == '#' && (at + 1 == end || at[1] <= ' ');
        if (starts_comment) at = line_end(dialect->text, at);
    }
    cursor->has_ended = at == end || is_line_end(*at);
    cursor->at = at + (!cursor->has_ended && dialect->separator != BLANKS);
}

bool next_cell(const Dialect *dialect, Cursor *cursor, Cell *cell) {
    if (cursor->has_ended) return false;
    const char *start = cursor->at = skip_padding(dialect, cursor->at);
    bool is_quoted = start < bytes_end(dialect->text) &&
                     (*start == '"' || (*start == '\'' && dialect->single_quotes));
    const char *end = is_quoted ? scan_quoted(dialect, cursor, cell) : NULL;
    cursor->has_ended = cursor->is_broken;
    if (cursor->is_broken) return false;
    pass_separator(dialect, cursor, end ? end : scan_bare(dialect, start, cell));
    return true;
}

bool was_trimmed(const Dialect *dialect, const char *place, Cell cell) {
    const char *after = bytes_end(cell.text);
    return !cell.quote && dialect->separator != BLANKS &&
           (cell.text.start > place ||
            (after < bytes_end(dialect->text) && is_padding(dialect, *after)));
}

bool needs_quotes(Bytes text, char separator, int64_t width) {
    if (text.length == 0 || strchr(" #'", *text.start) || bytes_end(text)[-1] == ' ') return true;
    for (const char *at = text.start; at < bytes_end(text); at++) {
        if (*at == separator || strchr(",;|\t\"\r\n", *at) || (*at == ' ' && width == 1))
            return true;
    }
    return false;
}

bool looks_like_formula(Bytes text) {
    while (text.length > 0 && *text.start == '\'') text = bytes_after(text, 1);
    if (text.length == 0 || !*text.start || !strchr("=+-@\t\r", *text.start)) return false;
    Numeral number;
    return !bytes_are(text, "-") &&
           scan_numeral(text.start, bytes_end(text), '.', &number) != bytes_end(text);
}

void append_cell(const Dialect *dialect, Text *out, Cell cell) {
    Bytes rest = cell.text;
    if (!dialect->keeps_guards && cell.quote != '\'' && bytes_begin(rest, BYTES("'")) &&
        looks_like_formula(rest)) {
        rest = bytes_after(rest, 1);
    }
    for (const char *quote;
         cell.quote && (quote = memchr(rest.start, cell.quote, (size_t)rest.length));) {
        text_append(out, bytes_between(rest.start, quote + 1));
        rest = bytes_between(quote + 2, bytes_end(rest));
    }
    text_append(out, rest);
}

/* ---- Rows ---- */

RowShape measure_row(const Dialect *dialect, const char *start) {
    RowShape row = {.start = start, .after = {.at = start}};
    for (Cell cell; next_cell(dialect, &row.after, &cell);) {
        row.count++;
        if (cell.text.length == 0) continue;
        row.filled = row.count;
        row.used++;
    }
    return row;
}

bool may_be_comment(const RowShape *row) {
    const char *at = row->start;
    while (at < row->after.at && (*at == ' ' || *at == '\t')) at++;
    return at < row->after.at && *at == '#';
}

bool is_all_quoted(const Dialect *dialect, const RowShape *row) {
    Cursor cursor = {.at = row->start};
    for (Cell cell; next_cell(dialect, &cursor, &cell);) {
        if (cell.quote != '"') return false;
    }
    return !cursor.is_broken;
}

/* #N/A, #DIV/0!, #NAME? and their kin. */
static bool is_spreadsheet_error(Bytes text) {
    for (int64_t i = 1; i < text.length; i++) {
        if (text.start[i] == ' ' || text.start[i] >= 'a') return false;
    }
    return bytes_are(text, "#N/A") || bytes_have_suffix(text, "!") || bytes_have_suffix(text, "?");
}

/* Between blanks, a # that stands alone is no cell. */
static bool has_table_width(const Dialect *dialect, const char *hash) {
    if (dialect->separator == BLANKS && ends_cell(dialect, hash + 1)) return false;
    RowShape row = measure_row(dialect, hash);
    return !row.after.is_broken && row_fits(&row, dialect->width);
}

/* Whether a cell in quotes carries the row on to later lines, which no comment does. */
static bool spans_lines(const Dialect *dialect, const char *start) {
    const char *end = line_end(dialect->text, start);
    if (!memchr(start, '"', (size_t)(end - start))) return false;
    RowShape row = measure_row(dialect, start);
    return row.after.at > end && !row.after.is_broken;
}

/* For a line above the rows, or in a table with no header. */
static bool looks_like_comment(const Dialect *dialect, const char *hash) {
    if (hash + 1 == bytes_end(dialect->text)) return true;
    if (spans_lines(dialect, hash)) return false;
    if (hash[1] == '#' || is_line_end(hash[1]) || hash[1] == ' ' || is_padding(dialect, hash[1]))
        return true;
    if (dialect->width == 0) return false;
    Cell first;
    scan_bare(dialect, hash, &first);
    if (!dialect->starts_with_text && first.text.length > 1 && !is_spreadsheet_error(first.text)) {
        return true;
    }
    RowShape row = measure_row(dialect, hash);
    return !row_fits(&row, dialect->width) || (row.used == 1 && dialect->width > 1);
}

static bool is_in_body(const Dialect *dialect, const char *at) {
    return dialect->body && at >= dialect->body;
}

static bool is_comment(const Dialect *dialect, const char *first, Passed *passed) {
    if (dialect->comments) {
        return *dialect->comments && bytes_begin(bytes_between(first, bytes_end(dialect->text)),
                                                 bytes_of(dialect->comments));
    }
    if (*first != '#') return false;
    if (!is_in_body(dialect, first)) return looks_like_comment(dialect, first);
    if (dialect->has_header) return !has_table_width(dialect, first);
    if (!looks_like_comment(dialect, first)) return false;
    bool is_prose = dialect->width == 1 && !dialect->starts_with_text;
    if (!passed->comment && !is_prose && has_table_width(dialect, first)) passed->comment = first;
    return true;
}

const char *next_row(const Dialect *dialect, const char *at, const char *limit, Passed *passed) {
    for (; at < limit; at = next_line(dialect->text, at)) {
        const char *first = skip_padding(dialect, at), *content = first;
        while (content < limit && (*content == dialect->separator || is_padding(dialect, *content)))
            content++;
        if (content < limit && !is_line_end(*content)) {
            if (!is_comment(dialect, first, passed)) return at;
        } else if (content > first || dialect->width == 1) {
            if (dialect->keeps_empty && is_in_body(dialect, at)) return at;
            if (!passed->empty) passed->empty = at;
        }
    }
    return at;
}
