#include "ops/formats/json/cells.h"

#include "ops/base/memory.h"
#include "ops/view.h"

void json_document_release(void *document) {
    JsonDocument *self = document;
    if (!self || --self->refs > 0) return;
    json_column_free(self->values);
    input_release(self->source);
    memory_free(self);
}

unsigned cells_kinds(const Cells *cells) {
    if (cells->count == 0) return 0;
    unsigned seen = cells->column->seen, kinds = 0;
    if (!cells->positions && (cells->count == cells->column->count || !(seen & (seen - 1))))
        return seen;
    for (int64_t i = 0; i < cells->count; i++) kinds |= 1U << cell_kind(cells, i);
    return kinds;
}

Scalar cell_number(const Cells *cells, int64_t cell) {
    JsonKind kind = cell_kind(cells, cell);
    if (kind == JSON_NULL) return scalar_float(__builtin_nan(""));
    if (kind == JSON_FALSE || kind == JSON_TRUE) return scalar_bool(kind == JSON_TRUE);
    JsonNumber number = cells->column->numbers[cell_position(cells, cell)];
    if (kind == JSON_NATURAL) return (Scalar){.dtype = DTYPE_UINT64, .natural = number.natural};
    return kind == JSON_REAL ? scalar_float(number.real) : scalar_int(number.integer);
}

bool cells_field(Context *ctx, const Cells *cells, int32_t key, Cells *field) {
    const JsonColumn *column = cells->column->keys->fields[key];
    *field = (Cells){cells->document, column, cells->first, .count = cells->count};
    if (!cells->positions && !column->owners && cells->first + cells->count <= column->count)
        return true;
    field->positions = tensor_vector(ctx, DTYPE_INT64, cells->count);
    if (!field->positions) return false;
    int64_t *positions = integers_of(field->positions);
    bool is_whole = !cells->positions && cells->count == cells->column->count;
    for (int64_t i = 0; i < cells->count; i++) {
        int64_t owner = is_whole ? -1 : cell_position(cells, i);
        positions[i] = owner < 0 ? -1 : json_field_position(column, owner);
    }
    for (int64_t i = 0; is_whole && i < column->count; i++) positions[json_owner(column, i)] = i;
    return true;
}

int64_t object_keys(Context *ctx, const JsonColumn *column, int64_t position, int32_t **keys,
                    int64_t *capacity) {
    const KeyList *lists = column->keys->lists;
    int64_t count = 0;
    for (int32_t list = column->codes[position]; list; list = lists[list].before) count++;
    if (!memory_reserve(ctx, keys, capacity, count, sizeof **keys)) return -1;
    int32_t list = column->codes[position];
    for (int64_t i = count - 1; i >= 0; i--, list = lists[list].before)
        (*keys)[i] = lists[list].key;
    return count;
}

Tensor *cells_keys(Context *ctx, const Cells *cells) {
    const JsonKeys *all = cells->column->keys;
    SCOPED_TENSOR found = tensor_vector(ctx, DTYPE_INT32, all->names->count);
    SCOPED_MEMORY bool *has_key = found ? memory_zeroed(ctx, (size_t)found->size, 1) : NULL;
    SCOPED_MEMORY bool *has_list =
        has_key ? memory_zeroed(ctx, (size_t)all->list_index->count, 1) : NULL;
    SCOPED_MEMORY int32_t *keys = NULL;
    int64_t count = 0, capacity = 0;
    for (int64_t i = 0; has_list && i < cells->count; i++) {
        int64_t position = cell_position(cells, i);
        if (cell_kind(cells, i) != JSON_OBJECT || has_list[cells->column->codes[position]])
            continue;
        has_list[cells->column->codes[position]] = true;
        int64_t own = object_keys(ctx, cells->column, position, &keys, &capacity);
        if (own < 0) return NULL;
        for (int64_t k = 0; k < own; k++) {
            if (!has_key[keys[k]]) codes_of(found)[count++] = keys[k];
            has_key[keys[k]] = true;
        }
    }
    return has_list ? tensor_narrow(ctx, found, 0, 0, count) : NULL;
}

static Cells elements_of(const Cells *cells, int64_t cell) {
    int64_t position = cell_position(cells, cell);
    return position < 0 ? (Cells){0} : cells_of_array(cells->document, cells->column, position);
}

Tensor *cells_elements(Context *ctx, const Cells *cells, Cells *elements) {
    SCOPED_TENSOR offsets = offsets_new(ctx, cells->count);
    if (!offsets) return NULL;
    int64_t *bounds = integers_of(offsets);
    *elements = (Cells){cells->document, .column = cells->column->elements};
    bool are_adjacent = true;
    for (int64_t i = 0; i < cells->count; i++) {
        Cells own = elements_of(cells, i);
        if (elements->count == 0) elements->first = own.first;
        are_adjacent &= own.count == 0 || own.first == elements->first + elements->count;
        bounds[i + 1] = elements->count += own.count;
    }
    if (are_adjacent) return tensor_retain(offsets);
    elements->positions = tensor_vector(ctx, DTYPE_INT64, elements->count);
    for (int64_t i = 0; elements->positions && i < cells->count; i++) {
        Cells own = elements_of(cells, i);
        for (int64_t k = 0; k < own.count; k++)
            integers_of(elements->positions)[bounds[i] + k] = own.first + k;
    }
    return elements->positions ? tensor_retain(offsets) : NULL;
}
