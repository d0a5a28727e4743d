#include "interp/library/words.h"
#include "interp/strings/to_number.h"
#include "interp/text/text.h"
#include "ops/text/order.h"

#include <math.h>

/* NumPy's "<U8" too, though text has no width. */
static const Tag *tag_named(const char *name) {
    const char *letter = name + (name[0] == '<');
    bool is_unicode = letter[0] == 'U' && !letter[1 + strspn(letter + 1, "0123456789")];
    return is_unicode || has_word("text str str_", name) ? &text_tag : NULL;
}

static Tagged *convert(Context *ctx, Value value, const Tag *tag, bool cast) {
    (void)tag;
    return cast ? value_cast_to_text(ctx, value) : value_to_text(ctx, value);
}

static Tensor *codes_for(Context *ctx, Tagged *target, Tagged *source) {
    return text_codes_in(ctx, source, target->vocabulary);
}

static void spell(Text *out, const Tagged *x, int64_t code) {
    text_append(out, vocabulary_string(x->vocabulary, code));
}

static Value read_integer(void *ctx, Value string) {
    int64_t integer;
    return string_to_int(ctx, string, 10, &integer) ? value_int(integer) : FAILED;
}

static Value read_float(void *ctx, Value string) {
    double real = NAN;
    return string.string->length == 0 || string_to_double(ctx, string, &real) ? value_float(real)
                                                                              : FAILED;
}

static Value is_filled(void *ctx, Value string) {
    (void)ctx;
    return value_bool(string.string->length > 0);
}

static Value to_numbers(Context *ctx, Tagged *x, DType dtype) {
    StringFunction read = dtype == DTYPE_BOOL       ? is_filled
                          : dtype_is_integer(dtype) ? read_integer
                                                    : read_float;
    SCOPED_VALUE numbers = text_each(ctx, x, read, ctx);
    SCOPED_TENSOR wide = value_to_array(ctx, numbers);
    return value_of_tensor(wide ? tensor_cast_exact(ctx, wide, dtype) : NULL);
}

const Family text_family = {
    .kinds = "U",
    .advice = "numbers(x) reads the numbers in text, and factorize(x) numbers its distinct strings",
    .tag_named = tag_named,
    .convert = convert,
    .unify = text_unify,
    .codes_for = codes_for,
    .sort_keys = text_sort_keys,
    .spell = spell,
    .to_numbers = to_numbers,
    .operate = text_operate,
    .overloads = text_overloads,
};
