#include "ops/formats/table/table.h"

/* Stops at an open quote, which the reading of the body reports. */
static void take_sample(Table *table) {
    const Dialect *dialect = &table->dialect;
    Sample *sample = &table->sample;
    const char *at = table->top, *end = bytes_end(dialect->text), *hollow = NULL;
    int64_t bytes = 0;
    sample->count = 0;
    while (sample->count < SAMPLE_MOST_ROWS && (at = next_row(dialect, at, end, &hollow)) < end) {
        RowShape row = sample->rows[sample->count++] = measure_row(dialect, at);
        bytes += row.after.at - at;
        at = row.after.at;
        if (row.after.is_broken) break;
        if (bytes > SAMPLE_MOST_BYTES && sample->count >= SAMPLE_FEWEST_ROWS) break;
    }
}

/* ---- The separator and the width ---- */

/* What a separator makes of the sample. */
typedef struct {
    char separator;
    int64_t width;
    int rows, split_rows, fitting_rows;
    int last_run;                               /* Of fitting rows, at the end of the sample. */
    int64_t number_bytes, texts, single_quoted; /* In the fitting rows. */
    int rows_with_text, rows_led_by_text, rows_led_by_number;
} Trial;

static bool may_be_comment(const RowShape *row) {
    return row->start[strspn(row->start, " \t")] == '#';
}

/* The width of most rows, and the greater of two that tie. */
static int64_t common_count(const Sample *sample, bool trusts_hashes) {
    int64_t best = 1;
    int most = 0;
    for (int i = 0; i < sample->count; i++) {
        int64_t count = sample->rows[i].count;
        int votes = 0;
        if (count == best && most > 0) continue;
        for (const RowShape *row = sample->rows; row < sample->rows + sample->count; row++) {
            votes += row->count == count && (trusts_hashes || !may_be_comment(row));
        }
        if (votes < most || (votes == most && count < best)) continue;
        most = votes;
        best = count;
    }
    return best;
}

/* Leaves out the columns at the end that are empty in every row. */
static int64_t find_width(const Sample *sample, bool trusts_hashes) {
    int64_t count = common_count(sample, trusts_hashes), width = 1;
    for (const RowShape *row = sample->rows; row < sample->rows + sample->count; row++) {
        if (row->filled <= count && (trusts_hashes || !may_be_comment(row))) {
            width = max_int(width, row->filled);
        }
    }
    return width;
}

static void count_cells(const Table *table, const RowShape *row, Trial *trial) {
    Cursor cursor = {.at = row->start};
    int64_t texts = trial->texts;
    Cell cell;
    for (bool is_first = true; next_cell(&table->dialect, &cursor, &cell); is_first = false) {
        CellKind kind = guess_kind(&table->notation, cell.text);
        if (kind_is_number(kind)) trial->number_bytes += cell.text.length;
        trial->texts += kind == CELL_TEXT;
        trial->single_quoted += cell.quote == '\'';
        trial->rows_led_by_text += is_first && kind == CELL_TEXT;
        trial->rows_led_by_number += is_first && kind_is_number(kind);
    }
    trial->rows_with_text += trial->texts > texts;
}

static Trial try_separator(Table *table, char separator) {
    const Sample *sample = &table->sample;
    table->dialect.separator = separator;
    take_sample(table);
    int plain_rows = 0;
    for (int i = 0; i < sample->count; i++) plain_rows += !may_be_comment(&sample->rows[i]);
    bool trusts_hashes =
        plain_rows < 2 && sample->count > 1 && may_be_comment(&sample->rows[sample->count - 1]);
    Trial trial = {.separator = separator, .width = find_width(sample, trusts_hashes)};
    for (const RowShape *row = sample->rows; row < sample->rows + sample->count; row++) {
        if (!trusts_hashes && may_be_comment(row)) continue;
        bool fits = row->count > 1 && row_fits(row, trial.width);
        trial.rows++;
        trial.split_rows += row->count > 1;
        trial.fitting_rows += fits;
        trial.last_run = fits ? trial.last_run + 1 : 0;
        if (row_fits(row, trial.width)) count_cells(table, row, &trial);
    }
    return trial;
}

/* It must split half of the rows, or all the rows of numbers below a long preamble. */
static bool is_plausible(const Trial *trial) {
    if (trial->last_run >= 3 && trial->number_bytes > 0) return true;
    if (trial->separator != BLANKS)
        return trial->split_rows > 0 && 2 * trial->split_rows >= trial->rows;
    return 2 * trial->split_rows > trial->rows && trial->number_bytes > 0;
}

/* Blanks lie inside most text, so they beat a real separator only in a table of numbers. */
static bool is_better(const Trial *trial, const Trial *best) {
    if (!best->separator) return true;
    if (trial->separator == BLANKS && trial->rows_with_text > (trial->rows > 1)) {
        return trial->fitting_rows > best->fitting_rows && trial->number_bytes > best->number_bytes;
    }
    return trial->fitting_rows >= best->fitting_rows && trial->number_bytes >= best->number_bytes &&
           (trial->fitting_rows > best->fitting_rows || trial->number_bytes > best->number_bytes);
}

static bool occurs_in_sample(const Table *table, char separator) {
    const RowShape *first = table->sample.rows, *last = first + table->sample.count - 1;
    size_t length = (size_t)(last->after.at - first->start);
    return last->after.is_broken || memchr(first->start, separator, length) ||
           (separator == BLANKS && memchr(first->start, '\t', length));
}

/* In order of trust: a tab or a semicolon is seldom there by chance, and a comma may be decimal. */
static Trial find_separator(Table *table, char usual) {
    Trial fallback = try_separator(table, usual), best = {0};
    for (const char *mark = "\t;|, "; *mark && table->sample.count > 0; mark++) {
        if (*mark == table->options->decimal || !occurs_in_sample(table, *mark)) continue;
        Trial trial = *mark == usual ? fallback : try_separator(table, *mark);
        if (is_plausible(&trial) && is_better(&trial, &best)) best = trial;
    }
    return best.separator ? best : fallback;
}

bool find_dialect(Table *table, char usual_separator) {
    Dialect *dialect = &table->dialect;
    char given = table->options->separator;
    *dialect = (Dialect){dialect->text, .single_quotes = true};
    if (usual_separator == table->options->decimal) usual_separator = ';';
    Trial trial = given ? try_separator(table, given) : find_separator(table, usual_separator);
    dialect->single_quotes = trial.single_quoted > 0 && 2 * trial.single_quoted >= trial.texts;
    if (!dialect->single_quotes && trial.single_quoted > 0)
        trial = try_separator(table, trial.separator);
    dialect->separator = trial.separator;
    dialect->width = max_int(trial.width, table->wider);
    dialect->starts_with_text = trial.rows_led_by_text > trial.rows_led_by_number;
    take_sample(table);
    return table->sample.count > 0 || fail(table->ctx, "it has no rows of data");
}

/* ---- The decimal mark ---- */

typedef struct {
    int64_t points, commas;  /* Numbers that can be read in only one way. */
    bool has_doubtful_comma; /* As in 1,234. */
} Marks;

static void count_marks(const Table *table, Bytes text, Marks *marks) {
    Notation point = grouped_notation(&table->notation, '.');
    Notation comma = grouped_notation(&table->notation, ',');
    CellKind as_point = read_cell(&point, text).kind, as_comma = read_cell(&comma, text).kind;
    marks->points += as_point == CELL_REAL && as_comma == CELL_TEXT;
    marks->commas += as_comma == CELL_REAL && as_point == CELL_TEXT;
    marks->has_doubtful_comma |= as_point == CELL_INTEGER && as_comma == CELL_REAL;
}

void find_notation(Table *table) {
    if (table->notation_is_certain) return;
    Marks marks = {0};
    for (int i = 0; i < table->sample.count; i++) {
        Cursor cursor = {.at = table->sample.rows[i].start};
        if (cursor.at < table->body) continue;
        for (Cell cell; next_cell(&table->dialect, &cursor, &cell);)
            count_marks(table, cell.text, &marks);
    }
    table->notation.decimal = marks.commas > marks.points ? ',' : '.';
    table->notation_is_certain = marks.commas != marks.points;
    if (marks.has_doubtful_comma && !table->notation_is_certain &&
        table->dialect.separator == ';') {
        table->notation.decimal = ',';
    }
}
