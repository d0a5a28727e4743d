/* From other values to text. */
#include "interp/print/print.h"
#include "interp/text/text.h"

#include <math.h>

typedef struct {
    Context *ctx;
    bool casts;
    Shape shape;
    Vocabulary *vocabulary;
    int32_t *next;
    Text spelling;
} Reader;

static bool has_rows(const Reader *reader, Value value) {
    if (is_tagged(value)) return value.tagged->codes->ndim > 0;
    return value.kind == VALUE_LIST ||
           (reader->casts && (has_axes(value) || value.kind == VALUE_RANGE));
}

/* The shape that the first items suggest. The others are checked against it. */
static bool guess_shape(Reader *reader, Value value) {
    Walk walk;
    if (!has_rows(reader, value)) return true;
    if (!walk_start(reader->ctx, &walk, value) ||
        !shape_append(reader->ctx, &reader->shape, walk.count))
        return false;
    SCOPED_VALUE first = walk.count ? walk_next(reader->ctx, &walk) : NONE;
    return !failed(first) && guess_shape(reader, first);
}

static bool spell(Reader *reader, Value value) {
    Text *out = &reader->spelling;
    out->length = 0;
    if (is_none(value)) return true;
    if (!reader->casts || !(is_number(value) || is_tagged(value))) {
        fail(reader->ctx, "expected text, not %s", describe(value).text);
        return hint(reader->ctx, "text(x) spells out numbers, and numbers(x) reads them from text");
    }
    if (is_number(value))
        return isnan(scalar_to_double(value_scalar(value))) || print_str(reader->ctx, out, value);
    int64_t code = tagged_code(value.tagged, 0);
    if (code != value.tagged->tag->missing)
        family_of(value.tagged->tag)->spell(out, value.tagged, code);
    return text_check(reader->ctx, out);
}

static bool read_element(Reader *reader, Value value) {
    if (value.kind != VALUE_STRING && !spell(reader, value)) return false;
    Bytes string =
        value.kind == VALUE_STRING ? string_bytes(value.string) : bytes_of_text(&reader->spelling);
    return (*reader->next++ = vocabulary_add(reader->ctx, reader->vocabulary, string)) != NO_CODE;
}

static bool read_items(Reader *reader, Value value, int axis) {
    Context *ctx = reader->ctx;
    bool is_last = axis == reader->shape.ndim;
    if (is_last && !has_rows(reader, value)) return read_element(reader, value);
    Walk walk;
    if (is_last || !has_rows(reader, value) || !walk_start(ctx, &walk, value) ||
        walk.count != reader->shape.sizes[axis]) {
        fail(ctx, "the items differ in shape: the first has %s, and another is %s",
             shape_text(reader->shape.ndim - axis, reader->shape.sizes + axis).text,
             describe(value).text);
        return hint(ctx, "seq(items) makes a batch of sequences of unequal length");
    }
    while (walk.position < walk.count) {
        SCOPED_VALUE item = walk_next(ctx, &walk);
        if (failed(item) || !keep_going(ctx) || !read_items(reader, item, axis + 1)) return false;
    }
    return true;
}

static Tagged *read_plain(Context *ctx, Value value, bool casts) {
    SCOPED_VOCABULARY vocabulary = vocabulary_new(ctx);
    Reader reader = {.ctx = ctx, .casts = casts, .vocabulary = vocabulary};
    if (!vocabulary || !guess_shape(&reader, value)) return NULL;
    SCOPED_TENSOR codes = tensor_new(ctx, DTYPE_INT32, reader.shape.ndim, reader.shape.sizes);
    if (!codes) return NULL;
    reader.next = codes_of(codes);
    bool ok = read_items(&reader, value, 0);
    text_free(&reader.spelling);
    vocabulary_shrink(vocabulary);
    return ok ? text_new(ctx, tensor_retain(codes), vocabulary) : NULL;
}

static Tagged *read_batch(Context *ctx, Value batch, Tensor *elements) {
    SCOPED_VALUE steps = value_of_tensor(batch_packed(ctx, elements));
    SCOPED_VALUE source = is_tagged(batch) && !failed(steps)
                              ? value_tagged_like(ctx, batch.tagged, value_retain(steps))
                              : value_retain(steps);
    SCOPED_TAGGED x = failed(source) ? NULL : read_plain(ctx, source, true);
    return x ? tagged_like(ctx, x, batch_from_offsets(ctx, x->codes, elements->offsets)) : NULL;
}

/* A tensor with no elements is what [] becomes, and has no numbers to refuse. */
Tagged *value_to_text(Context *ctx, Value value) {
    if (is_text(value)) return tagged_retain(value.tagged);
    return read_plain(ctx, value, value.kind == VALUE_TENSOR && value.tensor->size == 0);
}

Tagged *value_cast_to_text(Context *ctx, Value value) {
    if (is_text(value)) return tagged_retain(value.tagged);
    SCOPED_VALUE x = value_force(ctx, value_retain(value));
    if (failed(x)) return NULL;
    Value elements = is_tagged(x) ? codes_value(x.tagged) : x;
    return elements.kind == VALUE_BATCH ? read_batch(ctx, x, elements.tensor)
                                        : read_plain(ctx, x, true);
}
