/* A function of one string, for each element of text. It fills a table with one result for each
 * string that occurs, and the codes then pick from that table. */
#include "interp/text/text.h"
#include "ops/base/memory.h"
#include "ops/index/index.h"
#include "ops/offsets.h"

#include <inttypes.h>

typedef struct {
    Context *ctx;
    ValueKind kind; /* Of the results so far. */
    int64_t *cells; /* For each string: a number's bits, or how many words there are after it. */
    Text letters;   /* The words, which are the strings among the results, end to end. */
    Bytes *words;
    int64_t word_count, word_capacity;
} Results;

static void results_free(Results *results) {
    memory_free(results->cells);
    memory_free(results->words);
    text_free(&results->letters);
}

static bool add_word(Results *results, Value word) {
    if (word.kind != VALUE_STRING)
        return fail(results->ctx, "expected a string, not %s", describe(word).text);
    if (!memory_reserve(results->ctx, &results->words, &results->word_capacity,
                        results->word_count + 1, sizeof *results->words))
        return false;
    text_append(&results->letters, string_bytes(word.string));
    results->words[results->word_count++].length = word.string->length;
    return text_check(results->ctx, &results->letters);
}

static bool add_result(Results *results, int64_t code, Value result) {
    if (results->kind != VALUE_UNBOUND && result.kind != results->kind)
        return fail(results->ctx, "the results are of different kinds");
    results->kind = result.kind;
    if (result.kind >= VALUE_BOOL && result.kind <= VALUE_FLOAT) {
        results->cells[code] = result.integer;
        return true;
    }
    bool is_list = result.kind == VALUE_LIST;
    for (int64_t i = 0; i < (is_list ? result.list->count : 1); i++) {
        if (!add_word(results, is_list ? result.list->items[i] : result)) return false;
    }
    results->cells[code] = results->word_count;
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
    if (!(results->cells = memory_zeroed(ctx, count, sizeof *results->cells))) return false;
    for (int64_t code = 0; code < count; code++) {
        Bytes bytes = vocabulary_string(x->vocabulary, code);
        SCOPED_VALUE string = value_string_bytes(ctx, bytes.start, bytes.length);
        SCOPED_VALUE result = failed(string) || !keep_going(ctx) ? FAILED : f(state, string);
        if (failed(result) ? !excuse(ctx, x, code) : !add_result(results, code, result))
            return false;
    }
    return true;
}

static Tensor *picked_numbers(const Results *results, const Tagged *x) {
    if (results->kind != VALUE_BOOL) {
        DType dtype = results->kind == VALUE_FLOAT ? DTYPE_FLOAT64 : DTYPE_INT64;
        return codes_look_up(results->ctx, x->codes, dtype, results->cells);
    }
    SCOPED_MEMORY bool *flags = memory_alloc(results->ctx, x->vocabulary->count, sizeof *flags);
    if (!flags) return NULL;
    for (int64_t code = 0; code < x->vocabulary->count; code++) flags[code] = results->cells[code];
    return codes_look_up(results->ctx, x->codes, DTYPE_BOOL, flags);
}

/* The words' codes, after a spare one that stands in where "" was excused. */
static Tensor *encode_words(Results *results, Vocabulary *vocabulary) {
    const char *letters = text_string(&results->letters);
    for (int64_t i = 0; i < results->word_count; letters += results->words[i++].length)
        results->words[i].start = letters;
    SCOPED_TENSOR codes =
        tensor_zeros(results->ctx, DTYPE_INT32, 1, &(int64_t){results->word_count + 1});
    if (!codes || !vocabulary_add_many(results->ctx, vocabulary, results->word_count,
                                       results->words, codes_of(codes) + 1))
        return NULL;
    vocabulary_shrink(vocabulary);
    return tensor_retain(codes);
}

static Tensor *picked_strings(const Results *results, const Tagged *x, const Tensor *words) {
    bool lacks_first = results->word_count < x->vocabulary->count;
    return codes_look_up(results->ctx, x->codes, DTYPE_INT32, codes_of(words) + !lacks_first);
}

static Tensor *picked_sequences(const Results *results, const Tagged *x, Tensor *words) {
    Context *ctx = results->ctx;
    if (tensor_rank(x->codes) != 1) {
        fail(ctx, "only a vector of text splits into a batch, not shape %s",
             tensor_shape_text(x->codes).text);
        hint(ctx, "packed(s) gives the steps of a batch, and ravel(x) the elements of a tensor");
        return NULL;
    }
    SCOPED_TENSOR offsets = offsets_new(ctx, x->vocabulary->count);
    SCOPED_TENSOR steps = offsets ? tensor_narrow(ctx, words, 0, 1, results->word_count) : NULL;
    if (!steps) return NULL;
    memcpy(integers_of(offsets) + 1, results->cells, x->vocabulary->count * sizeof *results->cells);
    SCOPED_TENSOR table = batch_from_offsets(ctx, steps, offsets);
    return table ? index_rows(ctx, table, x->codes) : NULL;
}

Value text_each(Context *ctx, Tagged *x, StringFunction f, void *state) {
    SCOPED_TAGGED used = text_compacted(ctx, x);
    __attribute__((cleanup(results_free))) Results results = {.ctx = ctx};
    if (!used || !fill_results(&results, used, f, state)) return FAILED;
    if (results.kind != VALUE_STRING && results.kind != VALUE_LIST)
        return value_of_tensor(picked_numbers(&results, used));
    SCOPED_VOCABULARY vocabulary = vocabulary_new(ctx);
    SCOPED_TENSOR words = vocabulary ? encode_words(&results, vocabulary) : NULL;
    if (!words) return FAILED;
    Tensor *codes = results.kind == VALUE_STRING ? picked_strings(&results, used, words)
                                                 : picked_sequences(&results, used, words);
    return value_of_tagged(ctx, text_new(ctx, codes, vocabulary));
}
