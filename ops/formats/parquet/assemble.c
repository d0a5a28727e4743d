#include "ops/formats/parquet/assemble.h"

#include "ops/formats/items/columns.h"
#include "ops/offsets.h"
#include "ops/view.h"

/* Consumes. */
static Item *item_of_elements(Context *ctx, const Decoded *decoded, Tensor *elements) {
    const Tag *tag = decoded->leaf->tag;
    return tag ? item_of_tagged(ctx, tagged_new(ctx, tag, elements, decoded->vocabulary))
               : item_of_tensor(ctx, elements);
}

/* ---- Bytes ---- */

static bool is_all_utf8(const Vocabulary *vocabulary) {
    for (int64_t code = 1; code < vocabulary->count; code++) {
        if (!bytes_are_utf8(vocabulary_string(vocabulary, code))) return false;
    }
    return true;
}

static Tensor *batch_of_bytes(Context *ctx, const Decoded *decoded, int64_t rows) {
    if (decoded->leaf->meaning == MEANS_STRING)
        return fail_null(ctx, "it is damaged: its text is not UTF-8");
    if (decoded->leaf->lists) return fail_null(ctx, "tsr has no dtype for lists of binary values");
    const int32_t *codes = codes_of(decoded->elements);
    SCOPED_TENSOR offsets = offsets_new(ctx, rows);
    if (!offsets) return NULL;
    int64_t *bounds = integers_of(offsets);
    for (int64_t i = 0; i < rows; i++)
        bounds[i + 1] = bounds[i] + vocabulary_string(decoded->vocabulary, codes[i]).length;
    SCOPED_TENSOR steps = tensor_vector(ctx, DTYPE_UINT8, bounds[rows]);
    for (int64_t i = 0; steps && i < rows; i++) {
        Bytes bytes = vocabulary_string(decoded->vocabulary, codes[i]);
        memcpy(steps->data + bounds[i], bytes.start, (size_t)bytes.length);
    }
    return steps ? batch_from_offsets(ctx, steps, offsets) : NULL;
}

/* ---- Lists ---- */

/* Or 0. */
static int64_t common_length(const Tensor *offsets) {
    const int64_t *bounds = integers_of(offsets);
    for (int64_t i = 1; i < offsets->size; i++) {
        if (bounds[i] - bounds[i - 1] != bounds[1]) return 0;
    }
    return offsets->size > 1 ? bounds[1] : 0;
}

/* The innermost lists become axes while each has one length. The outermost, of which a batch can be
 * made, must also be declared so. Lowers *depth by as many. */
static Tensor *steps_of(Context *ctx, const Decoded *decoded, int *depth) {
    Shape shape = {1, {decoded->elements->size}};
    for (; *depth > 0 && (*depth > 1 || decoded->leaf->is_fixed[0]); --*depth) {
        int64_t length = common_length(decoded->offsets[*depth - 1]);
        if (length == 0) break;
        memmove(shape.sizes + 1, shape.sizes, (size_t)shape.ndim++ * sizeof length);
        shape.sizes[0] /= shape.sizes[1] = length;
    }
    return tensor_reshape(ctx, decoded->elements, shape.ndim, shape.sizes);
}

typedef struct {
    const Decoded *decoded;
    Tensor *array; /* A batch, if there are lists. */
    int depths;    /* Of the lists above its rows. */
} Nest;

/* `count` of the lists at a depth. A batch holds one ragged depth, and lists hold any above it. */
static Item *lists_at(Context *ctx, const Nest *nest, int depth, int64_t first, int64_t count) {
    if (depth == nest->depths)
        return item_of_elements(ctx, nest->decoded, array_rows(ctx, nest->array, first, count));
    Tensor *offsets = nest->decoded->offsets[depth];
    SCOPED_ITEM list = item_new(ctx, ITEM_LIST);
    for (const int64_t *bound = integers_of(offsets) + first; list && list->count < count;
         bound++) {
        if (!keep_going(ctx) ||
            !item_append(ctx, list, lists_at(ctx, nest, depth + 1, bound[0], bound[1] - bound[0])))
            return NULL;
    }
    return item_take(&list);
}

Item *assemble_column(Context *ctx, const Decoded *decoded, int64_t rows) {
    if (decoded->vocabulary && !is_all_utf8(decoded->vocabulary))
        return item_of_tensor(ctx, batch_of_bytes(ctx, decoded, rows));
    int ragged = decoded->leaf->lists;
    SCOPED_TENSOR steps = steps_of(ctx, decoded, &ragged);
    SCOPED_TENSOR array =
        steps ? batch_from_offsets(ctx, steps, ragged ? decoded->offsets[ragged - 1] : NULL) : NULL;
    return array ? lists_at(ctx, &(Nest){decoded, array, ragged ? ragged - 1 : 0}, 0, 0, rows)
                 : NULL;
}
