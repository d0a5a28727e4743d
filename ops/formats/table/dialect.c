#include "ops/formats/table/table.h"

void take_sample(Table *table) {
    const Dialect *dialect = &table->dialect;
    Sample *sample = &table->sample;
    const char *at = table->top, *end = bytes_end(dialect->text);
    int64_t bytes = 0;
    sample->count = 0;
    while (sample->count < SAMPLE_MOST_ROWS &&
           (at = next_row(dialect, at, end, &(Passed){0})) < end) {
        RowShape row = sample->rows[sample->count++] = measure_row(dialect, at);
        bytes += row.after.at - at;
        at = next_line(dialect->text, row.after.at);
        if (row.after.is_broken) break;
        if (bytes > SAMPLE_MOST_BYTES && sample->count >= SAMPLE_FEWEST_ROWS) break;
    }
}

/* ---- Guessing the separator and the width ---- */

/* What a separator makes of the sample. */
typedef struct {
    char separator;
    int64_t width;
    int rows, split_rows, fitting_rows;
    bool splits_first;
    int last_run; /* Of fitting rows, at the end of the sample. */
    int64_t number_bytes, texts, single_quoted, other_texts; /* In the fitting rows. */
    int rows_with_text, rows_led_by_text, rows_led_by_number;
} Trial;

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
        trial->other_texts += kind == CELL_TEXT && cell.quote != '\'';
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
        table->dialect.comments ||
        (plain_rows < 2 && sample->count > 1 && may_be_comment(&sample->rows[sample->count - 1]));
    Trial trial = {.separator = separator, .width = find_width(sample, trusts_hashes)};
    for (const RowShape *row = sample->rows; row < sample->rows + sample->count; row++) {
        if (!trusts_hashes && may_be_comment(row)) continue;
        bool fits = row->count > 1 && row_fits(row, trial.width);
        if (trial.rows++ == 0) trial.splits_first = row->count > 1;
        trial.split_rows += row->count > 1;
        trial.fitting_rows += fits;
        trial.last_run = fits ? trial.last_run + 1 : 0;
        if (row_fits(row, trial.width)) count_cells(table, row, &trial);
    }
    return trial;
}

static bool is_named_csv(const Table *table) {
    return table->input && bytes_have_suffix(bytes_of(table->input->name), ".csv");
}

/* A mark that lies in some cells of a single column of text splits its rows unevenly. */
static bool splits_by_chance(const Table *table, const Trial *trial) {
    bool is_ragged = trial->last_run < trial->fitting_rows || trial->last_run == 0;
    if (trial->separator == table->usual_separator || !is_ragged) return false;
    if (trial->separator == BLANKS)
        return is_named_csv(table) && trial->rows_with_text >= trial->fitting_rows;
    return trial->number_bytes == 0 && trial->splits_first == (trial->split_rows == 1);
}

/* It must split half of the rows, or all the rows of numbers below a long preamble. */
static bool is_plausible(const Table *table, const Trial *trial) {
    if (splits_by_chance(table, trial)) return false;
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
        if (is_plausible(table, &trial) && is_better(&trial, &best)) best = trial;
    }
    return best.separator ? best : fallback;
}

/* ---- The whole ---- */

/* They are quotes if half of the texts have them, and if they leave an even split even. */
static Trial settle_single_quotes(Table *table, Trial with, bool must_fit) {
    Dialect *dialect = &table->dialect;
    if (table->options->single_quotes != CHOICE_OPEN) return with;
    dialect->single_quotes = false;
    if (with.single_quoted == 0) return with;
    Trial without = try_separator(table, with.separator);
    if (2 * with.single_quoted < with.texts ||
        (must_fit && (with.width != without.width || with.fitting_rows < without.fitting_rows))) {
        return without;
    }
    dialect->single_quotes = true;
    if (with.other_texts > 0) {
        doubt(
            table, table->sample.rows[0].start,
            "starts a table in which 'a' is read as a; single_quotes=False keeps those marks, and "
            "single_quotes=True confirms that");
    }
    return with;
}

/* In a .csv file with no comma, words with single blanks between them may be one column of text. */
static void doubt_blanks(Table *table, const Trial *trial) {
    const RowShape *first = table->sample.rows, *last = sample_end(&table->sample) - 1;
    size_t length = (size_t)(last->after.at - first->start);
    if (trial->separator != BLANKS || table->options->separator || trial->rows_with_text < 2 ||
        !is_named_csv(table) || *first->start == '"' || memchr(first->start, ',', length) ||
        memmem(first->start, length, "  ", 2)) {
        return;
    }
    doubt(table, first->start,
          "is split at blanks; sep=\",\" reads one column, and sep=\" \" confirms that");
}

static Trial choose_separator(Table *table) {
    const TableOptions *options = table->options;
    char usual = table->usual_separator == options->decimal ? ';' : table->usual_separator;
    char even = options->separator || table->top == bytes_end(table->dialect.text)
                    ? 0
                    : find_even_separator(table, usual);
    char known = even ? even : options->separator;
    table->dialect.single_quotes = options->single_quotes != CHOICE_NO;
    return settle_single_quotes(
        table, known ? try_separator(table, known) : find_separator(table, usual), even);
}

bool find_dialect(Table *table) {
    Dialect *dialect = &table->dialect;
    const TableOptions *options = table->options;
    *dialect =
        (Dialect){dialect->text, .keeps_guards = options->guard == CHOICE_NO,
                  .comments = options->comments, .keeps_empty = options->keeps_empty == CHOICE_YES};
    Trial trial = choose_separator(table);
    dialect->separator = trial.separator;
    dialect->keeps_blanks = options->strips == CHOICE_NO && trial.separator != BLANKS;
    dialect->width = max_int(trial.width, table->wider);
    dialect->starts_with_text = trial.rows_led_by_text > trial.rows_led_by_number;
    take_sample(table);
    if (table->sample.count == 0) return fail(table->ctx, "it has no rows of data");
    doubt_blanks(table, &trial);
    return true;
}
