/* Above the data may stand titles, then a header, then a row of units. The header is the row with
 * text above columns of numbers. */
#include "ops/formats/table/table.h"

#include "ops/base/memory.h"

/* Of one column, in the rows below the one being judged. */
typedef struct {
    int numbers, texts;
} Tally;

/* Adds `change` times the row's cells to the tallies, and then judges the row against them. */
static Contents tally_row(const Table *table, const RowShape *row, Tally *tallies, int change) {
    bool fits = tallies && row_fits(row, table->dialect.width);
    Contents found = {0};
    Cursor cursor = {.at = row->start};
    Cell cell;
    for (int64_t i = 0; next_cell(&table->dialect, &cursor, &cell); i++) {
        CellKind kind = guess_kind(&table->notation, cell.text);
        bool is_text = kind == CELL_TEXT, is_number = !is_text && kind != CELL_MISSING;
        found.starts_with_text |= is_text && found.numbers == 0;
        found.texts += is_text;
        found.numbers += is_number;
        if (!fits || i >= table->dialect.width) continue;
        Tally *below = &tallies[i];
        below->texts += change * is_text;
        below->numbers += change * is_number;
        bool has_numbers = below->numbers > 0 && below->numbers >= below->texts;
        found.labels += has_numbers && is_text;
    }
    return found;
}

Contents row_contents(const Table *table, const RowShape *row) {
    return tally_row(table, row, NULL, 0);
}

/* ---- Titles ---- */

/* A title that a spreadsheet saved is padded with empty cells to the table's width. */
static bool may_be_title(const Table *table, const RowShape *row) {
    Contents contents = row_contents(table, row);
    int64_t width = table->dialect.width;
    if (row->after.is_broken) return false;
    if (!row_fits(row, width)) return contents.texts > 0 || row->used == 1;
    if (width > 1) return contents.starts_with_text && row->filled < width;
    bool is_last = row + 1 == table->sample.rows + table->sample.count;
    return contents.texts > 0 && !is_last && row_contents(table, row + 1).texts > 0;
}

/* Where no header follows, a line of several cells is more likely a header or a row that does not
 * fit. Between blanks, the words of a title are cells too. */
static bool is_plainly_title(const Table *table, const RowShape *row) {
    if (row->after.is_broken || row_contents(table, row).texts == 0) return false;
    if (table->dialect.separator != BLANKS || row->used == 1) return row->used == 1;
    int64_t surplus = row->count - table->dialect.width;
    return (surplus < -2 || surplus > 2) && row_contents(table, row).numbers < 2;
}

/* They may be a table of their own, or cells of a single column. */
static void doubt_titles(Table *table, const RowShape *header) {
    int with_numbers = 0;
    for (const RowShape *row = table->sample.rows; row < header; row++) {
        with_numbers += row->used > 1 && row_contents(table, row).numbers > 0;
    }
    if (with_numbers < 2 && (table->dialect.width > 1 || header == table->sample.rows)) return;
    doubt(table, header->start,
          "is taken as the header, and the lines above it are left out; skip= confirms that");
}

/* ---- With a header ---- */

void start_body(Table *table, const char *header, const RowShape *last_of_heading) {
    table->header = header;
    table->body = next_line(table->dialect.text, last_of_heading->after.at);
}

static void accept_header(Table *table, const RowShape *header, Contents contents) {
    start_body(table, header->start, header);
    doubt_titles(table, header);
    if (contents.numbers > 0 && table->options->header == CHOICE_OPEN) {
        doubt(table, header->start,
              "holds both text and numbers, and is taken as the header; header=True "
              "confirms that, and header=False reads it as data");
    }
}

static void pass_units(Table *table, const RowShape *header, Tally *tallies) {
    if (header + 1 == sample_end(&table->sample) || names_all(table->options->as_text)) return;
    Contents next = tally_row(table, header + 1, tallies, -1);
    if (next.labels >= 2 && next.numbers == 0) {
        start_body(table, header->start, header + 1);
        doubt(table, header[1].start,
              "is a second row of names or units, and is left out; text=True reads it as data");
    }
}

/* Gives the first row that is no title, and accepts it if it is the header. A row that ends in
 * empty cells is a title only if a header follows it. */
static const RowShape *pass_titles(Table *table, Tally *tallies) {
    const RowShape *row = table->sample.rows, *end = row + table->sample.count, *padded = NULL;
    Contents of_padded = {0};
    for (; row < end; row++) {
        Contents contents = tally_row(table, row, tallies, -1);
        if (!may_be_title(table, row)) {
            if (contents.labels == 0 || (padded && contents.numbers > 0)) break;
            accept_header(table, row, contents);
            pass_units(table, row, tallies);
            return row;
        }
        bool is_fuller = !padded || (contents.labels > 0 && row->used > padded->used);
        if (!is_fuller || !row_fits(row, table->dialect.width)) continue;
        padded = row;
        of_padded = contents;
    }
    if (padded && padded->used > 1 && of_padded.labels > 0) accept_header(table, padded, of_padded);
    return padded ? padded : row < end ? row : end - 1;
}

/* Counts the cells that are not empty and have no quotes, and those with quotes they do not need.
 */
static void count_quotes(const Table *table, const RowShape *row, int64_t *bare,
                         int64_t *needless) {
    const Dialect *dialect = &table->dialect;
    Cursor cursor = {.at = row->start};
    for (Cell cell; next_cell(dialect, &cursor, &cell);) {
        *bare += !cell.quote && cell.text.length > 0;
        *needless += cell.quote && !needs_quotes(cell.text, dialect->separator, dialect->width);
    }
}

/* Names in quotes that they do not need, above cells with no such habit, as R and tsr write them.
 */
static bool starts_with_quoted_names(const Table *table) {
    const RowShape *first = table->sample.rows, *end = sample_end(&table->sample);
    int64_t bare = 0, needless = 0;
    if (first->count != table->dialect.width || !is_all_quoted(&table->dialect, first))
        return false;
    count_quotes(table, first, &bare, &needless);
    if (needless == 0 || first + 1 == end) return false;
    needless = 0;
    for (const RowShape *row = first + 1; row < end; row++)
        count_quotes(table, row, &bare, &needless);
    return bare > 0 || needless == 0;
}

/* ---- Without text above numbers ---- */

static bool is_padded_title(const Table *table, const RowShape *row, const Tally *tallies) {
    Contents contents = row_contents(table, row);
    return row->filled == 1 && table->dialect.width > 1 && contents.texts == 1 &&
           tallies[0].numbers > tallies[0].texts;
}

static bool start_without_header(Table *table, const RowShape *first, const Tally *tallies) {
    const RowShape *last = table->sample.rows + table->sample.count - 1;
    Choice rule = table->options->header;
    while (first < last &&
           (is_padded_title(table, first, tallies) ||
            (rule == CHOICE_YES && first->filled == 1 && table->dialect.width > 2))) {
        first++;
    }
    const RowShape *above = first > table->sample.rows ? first - 1 : NULL;
    table->has_row_names = above && rule != CHOICE_NO && names_rows(table, above);
    for (const RowShape *row = table->sample.rows; row <= first; row++) {
        bool is_heading =
            row < first && (is_plainly_title(table, row) || (row == above && table->has_row_names));
        if (is_heading || (row_fits(row, table->dialect.width) && !row->after.is_broken)) continue;
        return refuse_row(table, row);
    }
    if (!above || !table->has_row_names) return settle_first_row(table, first);
    start_body(table, above->start, above);
    return true;
}

/* ---- The whole ---- */

/* Beside at least half of its separators. */
static bool has_padding(const Table *table, const char *row) {
    int64_t count = 0;
    Cursor cursor = {.at = row};
    Cell cell;
    for (const char *place = row; next_cell(&table->dialect, &cursor, &cell); place = cursor.at)
        count += was_trimmed(&table->dialect, place, cell) || (cell.quote && *place != cell.quote);
    return count > 0 && 2 * count >= table->dialect.width - 1;
}

/* Blanks are layout if the header has them, and so does the first row. */
static bool is_padded(const Table *table) {
    const Dialect *dialect = &table->dialect;
    if (table->options->strips != CHOICE_OPEN || dialect->separator == BLANKS) return true;
    const char *first = next_row(dialect, table->body, bytes_end(dialect->text), &(Passed){0});
    return has_padding(table, first) && (!table->header || has_padding(table, table->header));
}

/* Empty rows at the top of a table with no heading at all are among its rows. */
static void include_empty_rows(Table *table) {
    Passed passed = {0};
    if (table->header || table->body != table->sample.rows[0].start || table->dialect.width == 1)
        return;
    next_row(&table->dialect, table->top, table->body, &passed);
    if (passed.empty) table->body = passed.empty;
}

bool find_heading(Table *table) {
    const Sample *sample = &table->sample;
    SCOPED_MEMORY Tally *tallies =
        memory_zeroed(table->ctx, (size_t)table->dialect.width, sizeof *tallies);
    if (!tallies) return false;
    for (int i = 0; i < sample->count; i++) tally_row(table, &sample->rows[i], tallies, 1);
    const RowShape *first = sample->rows, *last = first + sample->count - 1;
    if (table->options->header == CHOICE_NO) {
        while (first < last && !row_fits(first, table->dialect.width)) first++;
    } else if (starts_with_quoted_names(table)) {
        start_body(table, first->start, first);
        tally_row(table, first, tallies, -1);
        if (first < last && is_all_quoted(&table->dialect, first + 1))
            pass_units(table, first, tallies);
    } else {
        first = pass_titles(table, tallies);
    }
    if (!table->header && !start_without_header(table, first, tallies)) return false;
    include_empty_rows(table);
    table->dialect.body = table->body;
    table->dialect.has_header = table->header != NULL;
    table->is_padded = is_padded(table);
    return true;
}
