/* A column whose cells were not all plain numbers has their places in its slots. It may yet be of
 * bools, of huge integers, or of numbers in another notation. Otherwise it is text. */
#include "ops/formats/table/table.h"

#include "ops/formats/io/blame.h"
#include "ops/fused/formula.h"
#include "ops/view.h"

static int64_t *places(const Column *column) {
    return (int64_t *)(void *)column->slots;
}

static Cell cell_at(const Table *table, const Column *column, int64_t row) {
    Cell cell;
    next_cell(&table->dialect, &(Cursor){.at = table->dialect.text.start + places(column)[row]},
              &cell);
    return cell;
}

static Item *item_of_slots(const Table *table, const Column *column, DType dtype) {
    return item_of_tensor(table->ctx,
                          tensor_on_buffer(table->ctx, column->room->buffer, column->slots, dtype,
                                           1, &table->rows, NULL));
}

/* ---- Numbers ---- */

typedef struct {
    Notation notation;
    int64_t counts[CELL_KINDS], numbers, others;
    bool has_negative;
    bool is_varied; /* The others are not all one word. */
    Bytes first_other, first_rounded, first_real;
} Survey;

/* Gives up after more than `patience` cells that are no numbers, unless they may be bools or all
 * stand for a missing number. */
static Survey survey_column(const Table *table, const Column *column, Notation notation,
                            int64_t patience) {
    Survey survey = {.notation = notation};
    for (int64_t row = 0; row < table->rows && !table->ctx->interrupted; row++) {
        Bytes text = cell_at(table, column, row).text;
        CellValue value = read_cell(&notation, text);
        survey.counts[value.kind]++;
        survey.numbers += kind_is_number(value.kind);
        survey.has_negative |= value.real < 0;
        if (value.kind == CELL_REAL && !survey.first_real.start) survey.first_real = text;
        if (value.is_rounded && !survey.first_rounded.start) survey.first_rounded = text;
        if (value.kind >= CELL_BOOL && survey.others++ == 0) survey.first_other = text;
        survey.is_varied |= value.kind == CELL_TEXT && !bytes_equal(text, survey.first_other);
        bool is_plainly_text = survey.numbers == 0 && survey.others > SAMPLE_MOST_ROWS;
        if (survey.is_varied ? survey.others > patience || is_plainly_text
                             : patience == 0 && survey.others > 0)
            break;
    }
    return survey;
}

static DType dtype_of_survey(const Survey *survey) {
    const int64_t *counts = survey->counts;
    if (counts[CELL_BOOL] > 0) return DTYPE_BOOL;
    if (counts[CELL_REAL] > 0 || counts[CELL_MISSING] > 0) return DTYPE_FLOAT64;
    if (counts[CELL_UNSIGNED] == 0) return DTYPE_INT64;
    return survey->has_negative ? DTYPE_FLOAT64 : DTYPE_UINT64;
}

static Item *read_numbers(Table *table, Column *column, Bytes name, const Survey *survey) {
    DType dtype = dtype_of_survey(survey);
    for (int64_t row = 0; row < table->rows; row++) {
        CellValue value = read_cell(&survey->notation, cell_at(table, column, row).text);
        memcpy(&places(column)[row],
               dtype == DTYPE_FLOAT64 ? (void *)&value.real : (void *)&value.integer,
               sizeof value.real);
        if (!keep_going(table->ctx)) return NULL;
    }
    Bytes rounded = survey->first_rounded;
    if (dtype == DTYPE_FLOAT64 && rounded.start) {
        warn_at(table, rounded.start, ": %s is rounded to float64; text=%s keeps every digit",
                in_quotes(rounded).text, in_quotes(name).text);
    }
    if (dtype != DTYPE_BOOL) return item_of_slots(table, column, dtype);
    SCOPED_ITEM flags = item_of_slots(table, column, DTYPE_INT64);
    return flags ? item_of_tensor(table->ctx, tensor_cast(table->ctx, flags->tensor, dtype)) : NULL;
}

/* ---- Text ---- */

bool check_cell_encoding(const Table *table, Cell cell) {
    if (bytes_are_utf8(cell.text)) return true;
    fail(table->ctx, "line %lld is not UTF-8 text, at %s", table_line(table, cell.text.start),
         in_quotes(cell.text).text);
    return hint(table->ctx, "name its encoding, as in load(path, encoding=\"cp1252\")");
}

static Item *read_strings(const Table *table, const Column *column) {
    enum { AHEAD = 16 };
    SCOPED_ITEM strings = item_new(table->ctx, ITEM_STRINGS);
    for (int64_t row = 0; strings && row < table->rows; row++) {
        __builtin_prefetch(table->dialect.text.start +
                           places(column)[min_int(row + AHEAD, table->rows - 1)]);
        Cell cell = cell_at(table, column, row);
        append_cell(&strings->text, cell);
        if (!check_cell_encoding(table, cell) || !strings_end_one(table->ctx, strings) ||
            !keep_going(table->ctx)) {
            return NULL;
        }
    }
    return item_take(&strings);
}

static Item *read_with_strays(Table *table, const Column *column, Bytes name,
                              const Survey *survey) {
    Item *strings = read_strings(table, column);
    bool are_strays =
        survey->numbers >= survey->others || (survey->numbers > 0 && !survey->is_varied);
    if (!strings || !are_strays) return strings;
    Quoted stray = in_quotes(survey->first_other), quoted_name = in_quotes(name);
    warn_at(table, survey->first_other.start,
            ": %s is no number, so the column %s is text; na=%s reads it as NaN, and "
            "text=%s confirms the text",
            stray.text, quoted_name.text, stray.text, quoted_name.text);
    return strings;
}

/* ---- Deciding ---- */

static Item *read_ambiguous(Table *table, const Column *column, Bytes name, Bytes example) {
    warn_at(table, example.start,
            ": %s can be read in two ways, so the column %s is text; give "
            "thousands=\",\" or decimal=\",\"",
            in_quotes(example).text, in_quotes(name).text);
    return read_strings(table, column);
}

/* For a column that the file's own notation does not read. */
static Item *read_otherwise(Table *table, Column *column, Bytes name, const Survey *plain) {
    const Notation *usual = &table->notation;
    if (table->options->decimal || table->options->thousands) {
        return read_with_strays(table, column, name, plain);
    }
    Notation other_mark = {usual->decimal == '.' ? ',' : '.', .missing = usual->missing};
    Survey grouped = survey_column(table, column, grouped_notation(usual, usual->decimal), 0);
    Survey swapped = survey_column(table, column, other_mark, 0);
    if (!keep_going(table->ctx)) return NULL;
    if (grouped.others == 0 && swapped.others == 0 && !table->notation_is_certain) {
        return read_ambiguous(table, column, name, plain->first_other);
    }
    if (grouped.others == 0) return read_numbers(table, column, name, &grouped);
    if (swapped.others == 0) return read_numbers(table, column, name, &swapped);
    return read_with_strays(table, column, name, plain);
}

/* 987 and 1.234 in one column, and no other kind of fraction in sight. */
static void mention_doubtful_marks(Table *table, const Column *column, const Survey *plain) {
    bool has_cause = table->dialect.separator == ';' || plain->counts[CELL_INTEGER] > 0;
    if (!doubts_fractions(table) || !has_cause || !plain->first_real.start) return;
    char mark = table->notation.decimal;
    Survey whole = survey_column(table, column,
                                 grouped_notation(&table->notation, mark == '.' ? ',' : '.'), 0);
    if (whole.others > 0 || whole.counts[CELL_REAL] > 0) return;
    warn_at(table, plain->first_real.start,
            ": %s is read as a fraction; decimal=\"%c\" confirms that, and thousands=\"%c\" makes "
            "it a whole number",
            in_quotes(plain->first_real).text, mark, mark);
}

Item *finish_column(Table *table, Column *column, Bytes name) {
    if (column->is_text) return read_strings(table, column);
    if (column->kind == SLOT_INTEGER && table->rows > 0)
        return item_of_slots(table, column, DTYPE_INT64);
    if (column->kind != SLOT_PLACE) return item_of_slots(table, column, DTYPE_FLOAT64);
    Survey plain = survey_column(table, column, table->notation, table->rows / 2);
    if (!keep_going(table->ctx)) return NULL;
    if (plain.others == 0) mention_doubtful_marks(table, column, &plain);
    bool is_uniform = plain.others == 0 || plain.counts[CELL_BOOL] == table->rows;
    return (is_uniform ? read_numbers : read_otherwise)(table, column, name, &plain);
}

/* ---- Columns of numbers, as a matrix ---- */

/* DTYPE_NONE if there is text, or a mix of bools and numbers. */
static DType common_dtype(const Item *columns) {
    DType common = DTYPE_BOOL;
    for (int64_t i = 0; i < columns->count; i++) {
        if (columns->items[i]->kind != ITEM_TENSOR) return DTYPE_NONE;
        DType dtype = columns->items[i]->tensor->dtype;
        if (i > 0 && (dtype == DTYPE_BOOL) != (common == DTYPE_BOOL)) return DTYPE_NONE;
        if (dtype > common) common = dtype;
    }
    return common;
}

static bool converts_exactly(Scalar value, DType dtype) {
    if (value.dtype == dtype) return true;
    return scalar_fits(value, dtype) &&
           scalar_cast(scalar_cast(value, dtype), value.dtype).integer == value.integer;
}

Item *stack_columns(Table *table, Item *columns) {
    SCOPED_ITEM owned = columns;
    DType dtype = owned ? common_dtype(owned) : DTYPE_NONE;
    if (dtype == DTYPE_NONE) return item_take(&owned);
    SCOPED_TENSOR matrix = tensor_new(table->ctx, dtype, 2, (int64_t[]){table->rows, owned->count});
    for (int64_t i = 0; matrix && i < matrix->size; i++) {
        Scalar value = tensor_get(owned->items[i % owned->count]->tensor, i / owned->count);
        tensor_set(matrix, i, value);
        if (converts_exactly(value, dtype)) continue;
        warn_about_file(table->ctx, table->name,
                        "a matrix of %s cannot hold %s, so the table is a dict of columns",
                        dtype_name(dtype), scalar_text(value).text);
        return item_take(&owned);
    }
    return matrix ? item_of_tensor(table->ctx, tensor_retain(matrix)) : NULL;
}
