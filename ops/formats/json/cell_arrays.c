/* Cells as tensors, text and batches. */
#include "ops/formats/json/cells.h"

#include "ops/formats/io/blame.h"
#include "ops/view.h"

/* Fewer values are copied, so that they do not keep the whole document. */
enum { FEWEST_SHARED = 4096 };

static bool can_share(const Cells *cells) {
    return !cells->positions && cells->count >= FEWEST_SHARED;
}

static Tensor *shared_vector(Context *ctx, const Cells *cells, DType dtype, void *array) {
    char *data = (char *)array + cells->first * dtype_size(dtype);
    cells->document->refs++;
    Buffer *buffer = buffer_foreign(ctx, data, (size_t)(cells->count * dtype_size(dtype)),
                                    json_document_release, cells->document);
    return buffer ? tensor_on_buffer(ctx, buffer, data, dtype, 1, &cells->count, NULL) : NULL;
}

/* ---- Numbers ---- */

static DType dtype_for(const Cells *cells, unsigned kinds) {
    if (kinds & (JSON_GAPS | 1 << JSON_REAL) || kinds == 0) return DTYPE_FLOAT64;
    if (!(kinds & JSON_NUMBERS)) return DTYPE_BOOL;
    if (!(kinds & 1 << JSON_NATURAL)) return DTYPE_INT64;
    for (int64_t i = 0; i < cells->count; i++) {
        if (cell_kind(cells, i) == JSON_INTEGER && cell_number(cells, i).integer < 0)
            return DTYPE_FLOAT64;
    }
    return DTYPE_UINT64;
}

static double real_of(Context *ctx, const Cells *cells, Scalar number) {
    if (number.dtype == DTYPE_FLOAT64) return number.real;
    __int128 whole = number.dtype == DTYPE_UINT64 ? (__int128)number.natural : number.integer;
    double real = scalar_to_double(number);
    if ((real < 0x1p53 && real > -0x1p53) || (__int128)real == whole || cells->document->has_warned)
        return real;
    warn_about_file(ctx, cells->document->source->name,
                    "%s is rounded, since the values beside it need float64; text=\"KEY\" keeps "
                    "the digits of the numbers under a key",
                    scalar_text(number).text);
    cells->document->has_warned = true;
    return real;
}

static Tensor *numbers_of(Context *ctx, const Cells *cells, unsigned kinds) {
    DType dtype = dtype_for(cells, kinds);
    if (can_share(cells) && (kinds == 1 << JSON_INTEGER || kinds == 1 << JSON_REAL))
        return shared_vector(ctx, cells, dtype, cells->column->numbers);
    Tensor *x = tensor_vector(ctx, dtype, cells->count);
    for (int64_t i = 0; x && i < cells->count; i++) {
        if (dtype == DTYPE_BOOL) {
            x->data[i] = (char)(cell_kind(cells, i) == JSON_TRUE);
        } else if (dtype == DTYPE_FLOAT64) {
            ((double *)(void *)x->data)[i] = real_of(ctx, cells, cell_number(cells, i));
        } else {
            integers_of(x)[i] = cell_number(cells, i).integer;
        }
    }
    return x;
}

/* The length of every cell if all are arrays of one length, and else 0. */
static int64_t common_length(const Cells *cells, unsigned kinds) {
    int64_t length = 0;
    for (int64_t i = 0; kinds == JSON_ARRAYS && i < cells->count; i++) {
        const int64_t *bounds = cells->column->offsets + cell_position(cells, i);
        if (i > 0 && bounds[1] - bounds[0] != length) return 0;
        length = bounds[1] - bounds[0];
    }
    return length;
}

/* Goes down through arrays of one length, and adds an axis for each. Gives the kinds below them.
 * The cells have no positions. */
static unsigned descend(Cells *cells, Shape *shape) {
    for (;;) {
        unsigned kinds = cells_kinds(cells);
        int64_t length = shape->ndim < MAX_AXES ? common_length(cells, kinds) : 0;
        if (length == 0) return kinds;
        shape->sizes[shape->ndim++] = length;
        *cells = (Cells){cells->document, cells->column->elements,
                         cells->column->offsets[cells->first], .count = cells->count * length};
    }
}

static Tensor *shaped(Context *ctx, Tensor *vector, const Shape *shape) {
    if (shape->ndim == 1) return vector;
    SCOPED_TENSOR owned = vector;
    return owned ? tensor_reshape(ctx, owned, shape->ndim, shape->sizes) : NULL;
}

Item *cells_by_rule_for_brackets(Context *ctx, const Cells *cells) {
    Cells leaves = *cells;
    Shape shape = {1, {cells->count}};
    unsigned kinds = descend(&leaves, &shape);
    bool are_numbers = kinds_are(kinds, JSON_NUMBERS | JSON_BOOLS) &&
                       (kinds & JSON_NUMBERS || !(kinds & JSON_GAPS));
    if (!are_numbers) return item_new(ctx, ITEM_NONE);
    return item_of_tensor(ctx, shaped(ctx, numbers_of(ctx, &leaves, kinds), &shape));
}

/* ---- Columns ---- */

static Tensor *codes_of_strings(Context *ctx, const Cells *cells, unsigned kinds) {
    const JsonColumn *column = cells->column;
    if (can_share(cells) && kinds == JSON_STRINGS)
        return shared_vector(ctx, cells, DTYPE_INT32, column->codes);
    Tensor *codes = tensor_vector(ctx, DTYPE_INT32, cells->count);
    for (int64_t i = 0; codes && i < cells->count; i++)
        codes_of(codes)[i] =
            cell_kind(cells, i) == JSON_STRING ? column->codes[cell_position(cells, i)] : 0;
    return codes;
}

static bool are_even(const Tensor *offsets) {
    const int64_t *bounds = integers_of(offsets);
    for (int64_t i = 1; i < offsets->size; i++) {
        if (bounds[i] - bounds[i - 1] != bounds[1]) return false;
    }
    return offsets->size > 1 && bounds[1] > 0;
}

/* Consumes the steps. Numbers in sequences of one length are a plain tensor. */
static Tensor *divided(Context *ctx, Tensor *steps, Tensor *offsets, bool are_numbers) {
    SCOPED_TENSOR owned = steps;
    if (!owned) return NULL;
    if (!offsets || !are_numbers || !are_even(offsets))
        return batch_from_offsets(ctx, steps, offsets);
    Shape shape = {steps->ndim + 1, {offsets->size - 1, integers_of(offsets)[1]}};
    for (int axis = 1; axis < steps->ndim; axis++) shape.sizes[axis + 1] = steps->shape[axis];
    return tensor_reshape(ctx, steps, shape.ndim, shape.sizes);
}

Item *cells_as_array(Context *ctx, const Cells *cells, Tensor *offsets) {
    unsigned kinds = cells_kinds(cells);
    if (kinds_are(kinds, JSON_STRINGS)) {
        Tensor *codes = divided(ctx, codes_of_strings(ctx, cells, kinds), offsets, false);
        return item_of_tagged(ctx, text_new(ctx, codes, cells->column->strings));
    }
    if (!(kinds & ~(JSON_NUMBERS | JSON_BOOLS | JSON_GAPS)))
        return item_of_tensor(ctx, divided(ctx, numbers_of(ctx, cells, kinds), offsets, true));
    if (!offsets && kinds_are(kinds, JSON_ARRAYS)) {
        SCOPED_CELLS elements = {0};
        SCOPED_TENSOR bounds = cells_elements(ctx, cells, &elements);
        return bounds ? cells_as_array(ctx, &elements, bounds) : NULL;
    }
    SCOPED_ITEM steps =
        cells->positions ? item_new(ctx, ITEM_NONE) : cells_by_rule_for_brackets(ctx, cells);
    if (!steps || steps->kind == ITEM_NONE) return item_take(&steps);
    if (steps->tensor->ndim == MAX_AXES) return item_new(ctx, ITEM_NONE);
    return item_of_tensor(ctx, divided(ctx, tensor_retain(steps->tensor), offsets, true));
}
