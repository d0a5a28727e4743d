/* Above the data may stand titles, then a header, then a row of units. The header is the row with
 * text above columns of numbers. */
#include "ops/formats/table/table.h"

#include "ops/base/memory.h"

/* Of one column, in the rows below the one being judged. */
typedef struct {
    int numbers, texts;
} Tally;

typedef struct {
    int64_t texts, numbers;
    int64_t labels; /* Texts above columns of numbers. */
    bool starts_with_text;
} Contents;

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

static Contents row_contents(const Table *table, const RowShape *row) {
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

static void doubt(Table *table, const RowShape *row, const char *message) {
    table->doubts[table->doubt_count++] = (Doubt){row->start, message};
}

/* They may be a table of their own, or cells of a single column. */
static void doubt_titles(Table *table, const RowShape *header) {
    int with_numbers = 0;
    for (const RowShape *row = table->sample.rows; row < header; row++) {
        with_numbers += row->used > 1 && row_contents(table, row).numbers > 0;
    }
    if (with_numbers < 2 && (table->dialect.width > 1 || header == table->sample.rows)) return;
    doubt(table, header,
          "is taken as the header, and the lines above it are left out; skip= confirms that");
}

/* ---- With a header ---- */

static void start_body(Table *table, const RowShape *header, const RowShape *last_of_heading) {
    table->header = header->start;
    table->body = last_of_heading->after.at;
}

static void accept_header(Table *table, const RowShape *header, Contents contents) {
    start_body(table, header, header);
    doubt_titles(table, header);
    if (contents.numbers > 0 && table->options->header == CHOICE_OPEN) {
        doubt(table, header,
              "holds both text and numbers, and is taken as the header; header=True "
              "confirms that, and header=False reads it as data");
    }
}

static void pass_units(Table *table, const RowShape *header, Tally *tallies) {
    if (header + 1 == table->sample.rows + table->sample.count) return;
    Contents next = tally_row(table, header + 1, tallies, -1);
    if (next.labels >= 2 && next.numbers == 0) {
        start_body(table, header, header + 1);
        doubt(table, header + 1, "is a second row of names or units, and is left out");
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

/* ---- Without a header ---- */

/* As in pandas' 0,1,2 or a row of years. */
static bool counts_up(const Table *table, const RowShape *row) {
    Cursor cursor = {.at = row->start};
    int64_t count = 0;
    double first = 0, last = 0, step = 0;
    for (Cell cell; next_cell(&table->dialect, &cursor, &cell);) {
        CellValue value = read_cell(&table->notation, cell.text);
        if (count == 0 && !kind_is_number(value.kind)) continue;
        if (count == 1) step = value.real - last;
        if (value.kind != CELL_INTEGER || (count > 0 && (step <= 0 || value.real != last + step))) {
            return false;
        }
        last = value.real;
        if (count++ == 0) first = last;
    }
    return count >= 2 && ((first == 0 && step == 1) || (first >= 1800 && last <= 2200));
}

static bool has_fractions_or_text(const Table *table, const RowShape *row) {
    Cursor cursor = {.at = row->start};
    for (Cell cell; next_cell(&table->dialect, &cursor, &cell);) {
        if (guess_kind(&table->notation, cell.text) > CELL_INTEGER) return true;
    }
    return false;
}

static bool may_be_header(const Table *table, const RowShape *first) {
    const RowShape *second = first + 1;
    if (second == table->sample.rows + table->sample.count) return false;
    Contents contents = row_contents(table, first);
    if (contents.numbers == 0) return contents.texts > 0;
    return counts_up(table, first) && !counts_up(table, second) &&
           has_fractions_or_text(table, second);
}

static void doubt_first_row(Table *table, const RowShape *first) {
    if (may_be_header(table, first)) {
        doubt(table, first,
              "may be a header, but is read as data; header=True takes it as the names, "
              "and header=False confirms that there are none");
    } else if (first > table->sample.rows && table->dialect.width == 2 &&
               table->dialect.separator == ',' && !table->options->separator &&
               !has_fractions_or_text(table, first)) {
        doubt(table, first,
              "is read as two columns below a title; if its comma is decimal, give "
              "decimal=\",\", and if not, sep=\",\"");
    }
}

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
    for (const RowShape *row = table->sample.rows; row <= first; row++) {
        bool is_title = row < first && is_plainly_title(table, row);
        if (is_title || (row_fits(row, table->dialect.width) && !row->after.is_broken)) continue;
        return refuse_row(table, row);
    }
    bool is_all_text = row_contents(table, first).texts == table->dialect.width;
    table->body = first->start;
    if (rule == CHOICE_YES || (rule == CHOICE_OPEN && first == last && is_all_text)) {
        start_body(table, first, first);
    } else if (rule == CHOICE_OPEN) {
        doubt_first_row(table, first);
    }
    return true;
}

bool find_heading(Table *table) {
    const Sample *sample = &table->sample;
    SCOPED_MEMORY Tally *tallies =
        memory_zeroed(table->ctx, (size_t)table->dialect.width, sizeof *tallies);
    if (!tallies) return false;
    for (int i = 0; i < sample->count; i++) tally_row(table, &sample->rows[i], tallies, 1);
    const RowShape *first = sample->rows, *last = first + sample->count - 1;
    table->header = NULL;
    if (table->options->header == CHOICE_NO) {
        while (first < last && !row_fits(first, table->dialect.width)) first++;
    } else {
        first = pass_titles(table, tallies);
    }
    return table->header || start_without_header(table, first, tallies);
}
