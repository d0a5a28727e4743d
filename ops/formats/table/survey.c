#include "ops/formats/table/survey.h"

enum { PLAINLY_TEXT = 1000 };

static void keep_first(int32_t *first, bool is_one, int32_t code) {
    if (is_one && !*first) *first = code;
}

static void count_word(Survey *survey, Bytes text, int32_t code, int64_t uses) {
    CellValue value = read_cell(&survey->notation, text);
    bool is_number = kind_is_number(value.kind), is_other = value.kind >= CELL_BOOL;
    survey->counts[value.kind] += uses;
    survey->numbers += is_number * uses;
    survey->others += is_other * uses;
    survey->has_amount |= value.is_amount;
    survey->has_negative |= value.real < 0;
    survey->is_varied |= value.kind == CELL_TEXT && survey->first_other;
    keep_first(&survey->first_other, is_other, code);
    keep_first(&survey->first_text, value.kind == CELL_TEXT, code);
    keep_first(&survey->first_rounded, value.is_rounded, code);
    keep_first(&survey->first_like_code, is_number && looks_like_code(text), code);
}

Survey survey_words(const Context *ctx, Words words, Notation notation, int64_t patience) {
    Survey survey = {.notation = notation};
    for (int32_t code = 0; code < words.vocabulary->count && !ctx->interrupted; code++) {
        count_word(&survey, vocabulary_string(words.vocabulary, code), code, words.uses[code]);
        if (survey.counts[CELL_TEXT] > patience && (survey.is_varied || patience == 0)) break;
    }
    return survey;
}

bool is_plainly_text(const Vocabulary *vocabulary, const Notation *notation) {
    Notation lenient = grouped_notation(notation, notation->decimal);
    lenient.takes_amounts = true;
    for (int32_t code = 1; code < min_int(vocabulary->count, PLAINLY_TEXT); code++) {
        Bytes text = vocabulary_string(vocabulary, code);
        if (kind_is_number(guess_kind(notation, text)) ||
            kind_is_number(read_cell(&lenient, text).kind))
            return false;
    }
    return vocabulary->count >= PLAINLY_TEXT;
}

/* For a survey that found no text. Bools with gaps, or among numbers, are float64. */
static DType dtype_of_survey(const Survey *survey) {
    const int64_t *counts = survey->counts;
    if (counts[CELL_REAL] > 0 || counts[CELL_MISSING] > 0) return DTYPE_FLOAT64;
    if (counts[CELL_BOOL] > 0) return survey->numbers > 0 ? DTYPE_FLOAT64 : DTYPE_BOOL;
    if (survey->numbers == 0) return DTYPE_FLOAT64;
    if (counts[CELL_UNSIGNED] == 0) return DTYPE_INT64;
    return survey->has_negative ? DTYPE_FLOAT64 : DTYPE_UINT64;
}

Tensor *values_of_words(Context *ctx, const Vocabulary *vocabulary, const Survey *survey) {
    DType dtype = dtype_of_survey(survey);
    int size = dtype_size(dtype);
    SCOPED_TENSOR values = tensor_vector(ctx, dtype, vocabulary->count);
    for (int32_t code = 0; values && code < vocabulary->count; code++) {
        CellValue value = read_cell(&survey->notation, vocabulary_string(vocabulary, code));
        memcpy(values->data + (int64_t)code * size,
               dtype == DTYPE_FLOAT64 ? (void *)&value.real : (void *)&value.integer, (size_t)size);
        if (!keep_going(ctx)) return NULL;
    }
    return values ? tensor_retain(values) : NULL;
}
