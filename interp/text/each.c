/* A function of one string, for each element of text. It fills a table with one result for each
 * string that occurs, and the codes then pick from that table. */
#include "interp/text/text.h"
#include "ops/base/memory.h"
#include "ops/index/index.h"
#include "ops/offsets.h"

#include <inttypes.h>

typedef struct {
    Context *ctx;
    ValueKind kind;         /* Of the results so far. */
    int64_t *cells;         /* For each string: a number's bits, a code, or where its words end. */
    Vocabulary *vocabulary; /* Of the strings among the results. */
    int32_t *words;
    int64_t word_count, word_capacity;
} Results;

static void results_free(Results *results) {
    memory_free(results->cells);
    memory_free(results->words);
    vocabulary_release(results->vocabulary);
}

static bool add_word(Results *results, Value word) {
    if (word.kind != VALUE_STRING)
        return fail(results->ctx, "expected a string, not %s", describe(word).text);
    if (!memory_reserve(results->ctx, &results->words, &results->word_capacity,
                        results->word_count + 1, sizeof *results->words))
        return false;
    int32_t code = vocabulary_add(results->ctx, results->vocabulary, string_bytes(word.string));
    results->words[results->word_count++] = code;
    return code != NO_CODE;
}

static bool add_result(Results *results, int64_t code, Value result) {
    if (results->kind != VALUE_UNBOUND && result.kind != results->kind)
        return fail(results->ctx, "the results are of different kinds");
    results->kind = result.kind;
    if (result.kind >= VALUE_BOOL && result.kind <= VALUE_FLOAT) {
        results->cells[code] = result.integer;
    } else if (result.kind == VALUE_LIST) {
        for (int64_t i = 0; i < result.list->count; i++) {
            if (!add_word(results, result.list->items[i])) return false;
        }
        results->cells[code] = results->word_count;
    } else {
        if (!add_word(results, result)) return false;
        results->cells[code] = results->words[--results->word_count];
    }
    return true;
}

/* The first element with the code, or -1. */
static bool find_code(Context *ctx, const Tagged *x, int64_t code, int64_t *position) {
    Formula *same = formula_binary(ctx, OP_EQUAL, formula_of(ctx, x->codes),
                                   formula_of_scalar(ctx, scalar_int(code)));
    return formula_find(ctx, same, position);
}

/* Says where a string was refused. True if it does not occur, as "" need not. */
static bool excuse(Context *ctx, const Tagged *x, int64_t code) {
    Error cause = ctx->error;
    int64_t position;
    if (cause.kind != ERROR_INVALID || !find_code(ctx, x, code, &position)) return false;
    if (position < 0) return true;
    if (x->codes->ndim > 0)
        fail(ctx, "row %" PRId64 ": %s", position / step_size(x->codes), cause.message);
    return x->codes->ndim > 0 && cause.hint[0] && hint(ctx, "%s", cause.hint);
}

static bool fill_results(Results *results, const Tagged *x, StringFunction f, void *state) {
    Context *ctx = results->ctx;
    int64_t count = x->vocabulary->count;
    if (!(results->cells = memory_zeroed(ctx, count, sizeof *results->cells)) ||
        !(results->vocabulary = vocabulary_new(ctx)))
        return false;
    for (int64_t code = 0; code < count; code++) {
        Bytes bytes = vocabulary_string(x->vocabulary, code);
        SCOPED_VALUE string = value_string_bytes(ctx, bytes.start, bytes.length);
        SCOPED_VALUE result = failed(string) || !keep_going(ctx) ? FAILED : f(state, string);
        if (failed(result) ? !excuse(ctx, x, code) : !add_result(results, code, result))
            return false;
    }
    vocabulary_shrink(results->vocabulary);
    return true;
}

static Tensor *picked_cells(const Results *results, const Tagged *x, DType dtype) {
    int64_t count = x->vocabulary->count;
    SCOPED_TENSOR table = tensor_vector(results->ctx, dtype, count);
    if (!table) return NULL;
    for (int64_t code = 0; code < count; code++) {
        DType wide = dtype == DTYPE_FLOAT64 ? dtype : DTYPE_INT64;
        tensor_set(table, code, (Scalar){.dtype = wide, .integer = results->cells[code]});
    }
    return codes_look_up(results->ctx, x->codes, dtype, table->data);
}

static Tensor *picked_words(const Results *results, const Tagged *x) {
    Context *ctx = results->ctx;
    if (tensor_rank(x->codes) != 1) {
        fail(ctx, "only a vector of text splits into a batch, not shape %s",
             tensor_shape_text(x->codes).text);
        hint(ctx, "packed(s) gives the steps of a batch, and ravel(x) the elements of a tensor");
        return NULL;
    }
    int64_t count = x->vocabulary->count;
    SCOPED_TENSOR offsets = offsets_new(ctx, count);
    SCOPED_TENSOR words = offsets ? tensor_vector(ctx, DTYPE_INT32, results->word_count) : NULL;
    if (!words) return NULL;
    memcpy(integers_of(offsets) + 1, results->cells, count * sizeof *results->cells);
    if (words->size) memcpy(words->data, results->words, tensor_bytes(words));
    SCOPED_TENSOR table = batch_from_offsets(ctx, words, offsets);
    return table ? index_rows(ctx, table, x->codes) : NULL;
}

Value text_each(Context *ctx, Tagged *x, StringFunction f, void *state) {
    SCOPED_TAGGED used = text_compacted(ctx, x);
    __attribute__((cleanup(results_free))) Results results = {.ctx = ctx};
    if (!used || !fill_results(&results, used, f, state)) return FAILED;
    switch (results.kind) {
    case VALUE_BOOL: return value_of_tensor(picked_cells(&results, used, DTYPE_BOOL));
    case VALUE_FLOAT: return value_of_tensor(picked_cells(&results, used, DTYPE_FLOAT64));
    case VALUE_LIST:
        return value_of_tagged(ctx,
                               text_new(ctx, picked_words(&results, used), results.vocabulary));
    case VALUE_STRING:
        return value_of_tagged(
            ctx, text_new(ctx, picked_cells(&results, used, DTYPE_INT32), results.vocabulary));
    default: return value_of_tensor(picked_cells(&results, used, DTYPE_INT64));
    }
}
