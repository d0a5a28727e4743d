/* A column whose cells were not all plain numbers has codes in its slots. It may yet be of bools,
 * of huge integers, or of numbers in another notation. Otherwise it is text. */
#include "ops/base/memory.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/table/slots.h"
#include "ops/formats/table/survey.h"
#include "ops/text/recode.h"

/* Where a code first stands. There must be such a cell. */
static const char *place_of_code(const Table *table, const Column *column, int32_t code) {
    int64_t row = 0;
    while (codes_of(column->room)[row] != code) row++;
    return place_of_cell(table, column, row);
}

/* ---- Numbers ---- */

/* 987 and 1.234 in one column, and no other kind of fraction in sight. */
static void mention_doubtful_marks(Table *table, Column *column) {
    const char *place = column->notes[NOTE_DOUBTFUL_FRACTION];
    bool has_cause = table->dialect.separator == ';' || column->notes[NOTE_WHOLE];
    char mark = table->notation.decimal;
    if (!place || !has_cause || column->notes[NOTE_SURE_FRACTION]) return;
    warn_of_cell(table, column, place,
                 "is read as a fraction; decimal=\"%c\" confirms that, and thousands=\"%c\" makes "
                 "it a whole number",
                 mark, mark);
}

void mention_number_notes(Table *table, Column *column) {
    mention_doubtful_marks(table, column);
    if (column->wish == WISH_NUMBERS) return;
    if (column->notes[NOTE_ROUNDED]) {
        warn_of_cell(table, column, column->notes[NOTE_ROUNDED],
                     "is rounded to float64; text=%s keeps every digit",
                     column_name(table, column).text);
    }
    if (column->notes[NOTE_LIKE_CODE]) {
        Quoted name = column_name(table, column);
        warn_of_cell(table, column, column->notes[NOTE_LIKE_CODE],
                     "may be a code, but is read as a number; text=%s keeps it as it is written, "
                     "and numbers=%s confirms the number",
                     name.text, name.text);
    }
}

static Item *numbers_of_slots(Table *table, Column *column) {
    bool is_whole = column->kind == SLOT_INTEGER && table->rows > 0;
    mention_number_notes(table, column);
    return item_of_tensor(table->ctx,
                          column_slots(table, column, is_whole ? DTYPE_INT64 : DTYPE_FLOAT64));
}

static Item *numbers_of_codes(Table *table, Column *column, const Survey *survey) {
    Context *ctx = table->ctx;
    SCOPED_TENSOR values = values_of_words(ctx, column->vocabulary, survey);
    SCOPED_TENSOR codes = values ? column_slots(table, column, DTYPE_INT32) : NULL;
    if (!codes) return NULL;
    bool is_rounded = survey->first_rounded && values->dtype == DTYPE_FLOAT64;
    column->notes[NOTE_ROUNDED] =
        is_rounded ? place_of_code(table, column, survey->first_rounded) : NULL;
    if (survey->first_like_code)
        column->notes[NOTE_LIKE_CODE] = place_of_code(table, column, survey->first_like_code);
    mention_number_notes(table, column);
    return item_of_tensor(ctx, codes_look_up(ctx, codes, values->dtype, values->data));
}

/* ---- Text ---- */

static void blank_out_missing(const Table *table, const Column *column) {
    const Item *missing = table->options->missing;
    int32_t *codes = codes_of(column->room);
    for (int64_t i = 0; missing && i < missing->count; i++) {
        int32_t code = vocabulary_find(column->vocabulary, strings_at(missing, i));
        for (int64_t row = 0; code > 0 && row < table->rows; row++)
            codes[row] = codes[row] == code ? 0 : codes[row];
    }
}

static Item *text_of_codes(Table *table, Column *column) {
    if (column->notes[NOTE_TRIMMED]) {
        warn_of_cell(table, column, column->notes[NOTE_TRIMMED],
                     "has blanks around it, which are left out; strip=False keeps them, and "
                     "strip=True confirms that");
    }
    blank_out_missing(table, column);
    vocabulary_shrink(column->vocabulary);
    Tensor *codes = column_slots(table, column, DTYPE_INT32);
    return item_of_tagged(table->ctx, text_new(table->ctx, codes, column->vocabulary));
}

static void mention_stray(Table *table, Column *column, int32_t code) {
    Bytes stray = vocabulary_string(column->vocabulary, code);
    Quoted name = column_name(table, column);
    bool may_be_comment = column == table->columns && *stray.start == '#';
    warn_of_cell(
        table, column, place_of_code(table, column, code),
        "is no number, so the column %s is text; %s%s %s, and text=%s confirms the text", name.text,
        may_be_comment ? "comments=" : "na=", may_be_comment ? "\"#\"" : in_quotes(stray).text,
        may_be_comment ? "leaves its line out" : "reads it as NaN", name.text);
}

/* For a column that numbers= would read, as `lenient` has found. */
static void mention_other_reading(Table *table, Column *column, const Survey *plain,
                                  const Survey *lenient) {
    Quoted name = column_name(table, column);
    bool are_bools = lenient->numbers == 0;
    warn_of_cell(
        table, column, place_of_code(table, column, plain->first_other),
        "%s, so the column %s is text; numbers=%s reads it as %s, and text=%s confirms the text",
        are_bools ? "is a bool among gaps" : "is an amount", name.text, name.text,
        are_bools ? "1, 0 and NaN" : "numbers", name.text);
}

/* ---- Dates ---- */

static Item *read_dates(Table *table, Column *column) {
    Context *ctx = table->ctx;
    if (column->kind == SLOT_DATE) {
        return item_of_tagged(ctx, dates_new(ctx, datetime_tag(column->unit),
                                             column_slots(table, column, DTYPE_INT64)));
    }
    column->notes[NOTE_TRIMMED] = NULL;
    SCOPED_ITEM text = text_of_codes(table, column);
    Tagged *dates = text ? dates_of_text(ctx, text->tagged, NULL, UNIT_GENERIC) : NULL;
    if (!dates) blame(ctx, "the column %s", column_name(table, column).text);
    return item_of_tagged(ctx, dates);
}

/* ---- Deciding ---- */

/* With amounts, and with marks between thousands unless the options say otherwise. */
static Survey survey_leniently(const Table *table, Words words) {
    Notation notation = table->notation;
    bool is_given = table->options->decimal || table->options->thousands;
    if (!table->options->thousands) notation = grouped_notation(&notation, notation.decimal);
    notation.takes_amounts = true;
    Survey survey = survey_words(table->ctx, words, notation, 0);
    if (!survey.first_text || is_given) return survey;
    notation = grouped_notation(&notation, notation.decimal == '.' ? ',' : '.');
    notation.takes_amounts = true;
    Survey swapped = survey_words(table->ctx, words, notation, 0);
    return swapped.first_text ? survey : swapped;
}

/* For a column that no notation reads as it stands. */
static Item *read_with_strays(Table *table, Column *column, Words words, const Survey *plain) {
    Survey lenient = survey_leniently(table, words);
    if (!keep_going(table->ctx)) return NULL;
    if (column->wish == WISH_NUMBERS) {
        if (!lenient.first_text) return numbers_of_codes(table, column, &lenient);
        const char *place = place_of_code(table, column, lenient.first_text);
        Quoted stray = in_quotes(cell_at(table, place).text);
        fail(table->ctx, "numbers= names %s, and %s on line %lld is no number",
             column_name(table, column).text, stray.text, table_line(table, place));
        hint(table->ctx, "na=%s reads it as NaN", stray.text);
        return NULL;
    }
    if (!lenient.first_text &&
        (lenient.numbers == 0 || (lenient.others == 0 && lenient.has_amount))) {
        mention_other_reading(table, column, plain, &lenient);
    } else if (column->was_numbers || plain->numbers >= plain->others ||
               (plain->numbers > 0 && !plain->is_varied)) {
        mention_stray(table, column, plain->first_other);
    }
    return text_of_codes(table, column);
}

static Item *read_ambiguous(Table *table, Column *column, int32_t example) {
    const char *place = place_of_code(table, column, example);
    warn_of_cell(
        table, column, place,
        "can be read in two ways, so the column %s is text; give thousands=\",\" or decimal=\",\"",
        column_name(table, column).text);
    return text_of_codes(table, column);
}

/* For a column that the file's own notation does not read. */
static Item *read_otherwise(Table *table, Column *column, Words words, const Survey *plain) {
    const Notation *usual = &table->notation;
    if (table->options->decimal || table->options->thousands)
        return read_with_strays(table, column, words, plain);
    Notation other_mark = {usual->decimal == '.' ? ',' : '.', .missing = usual->missing};
    Survey grouped = survey_words(table->ctx, words, grouped_notation(usual, usual->decimal), 0);
    Survey swapped = survey_words(table->ctx, words, other_mark, 0);
    if (!keep_going(table->ctx)) return NULL;
    if (grouped.others == 0 && swapped.others == 0 && !table->notation_is_certain)
        return read_ambiguous(table, column, plain->first_other);
    if (grouped.others == 0) return numbers_of_codes(table, column, &grouped);
    if (swapped.others == 0) return numbers_of_codes(table, column, &swapped);
    return read_with_strays(table, column, words, plain);
}

static Item *read_codes(Table *table, Column *column) {
    const Vocabulary *vocabulary = column->vocabulary;
    bool may_be_text = column->wish == WISH_NONE && !column->was_numbers;
    if (column->wish == WISH_TEXT || column->was_text ||
        (may_be_text && is_plainly_text(vocabulary, &table->notation))) {
        return text_of_codes(table, column);
    }
    SCOPED_MEMORY int64_t *uses =
        memory_zeroed(table->ctx, (size_t)vocabulary->count, sizeof *uses);
    if (!uses) return NULL;
    for (int64_t row = 0; row < table->rows; row++) uses[codes_of(column->room)[row]]++;
    Words words = {vocabulary, uses, table->rows};
    Survey plain = survey_words(table->ctx, words, table->notation, table->rows / 2);
    if (!keep_going(table->ctx)) return NULL;
    if (plain.others == 0 || plain.counts[CELL_BOOL] == table->rows)
        return numbers_of_codes(table, column, &plain);
    return read_otherwise(table, column, words, &plain);
}

Item *finish_column(Table *table, Column *column) {
    Item *item = (column->wish == WISH_DATES  ? read_dates
                  : column->kind == SLOT_CODE ? read_codes
                                              : numbers_of_slots)(table, column);
    release_column(column);
    if (item && table->rows > 0) {
        column->was_text = item->kind == ITEM_STRINGS;
        column->was_numbers = !column->was_text;
    }
    return item;
}
