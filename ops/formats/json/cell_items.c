/* Cells as trees of items. */
#include "ops/formats/json/cells.h"

#include "ops/base/memory.h"

/* A table with more cells than this for each value in its records is mostly gaps. */
enum { MOST_CELLS_FOR_A_VALUE = 1000 };

static Item *object_item(Context *ctx, const Cells *cells, int64_t position) {
    SCOPED_MEMORY int32_t *keys = NULL;
    int64_t count = object_keys(ctx, cells->column, position, &keys, &(int64_t){0});
    SCOPED_ITEM record = count < 0 ? NULL : item_new(ctx, ITEM_RECORD);
    for (int64_t i = 0; record && i < count; i++) {
        Cells field = object_field(cells, position, keys[i]);
        Bytes name = vocabulary_string(cells->column->keys->names, keys[i]);
        if (!record_put(ctx, record, name, cell_item(ctx, &field, 0))) return NULL;
    }
    return item_take(&record);
}

Item *cell_item(Context *ctx, const Cells *cells, int64_t cell) {
    const JsonColumn *column = cells->column;
    int64_t position = cell_position(cells, cell);
    if (!keep_going(ctx)) return NULL;
    switch (cell_kind(cells, cell)) {
    case JSON_NULL: return item_new(ctx, ITEM_NONE);
    case JSON_STRING:
        return item_of_text(ctx, vocabulary_string(column->strings, column->codes[position]));
    case JSON_OBJECT: return object_item(ctx, cells, position);
    case JSON_ARRAY: {
        Cells elements = cells_of_array(cells->document, column, position);
        return cells_item(ctx, &elements);
    }
    default: return item_of_number(ctx, cell_number(cells, cell));
    }
}

static Item *list_of_cells(Context *ctx, const Cells *cells) {
    SCOPED_ITEM list = item_new(ctx, ITEM_LIST);
    for (int64_t i = 0; list && i < cells->count; i++) {
        if (!item_append(ctx, list, cell_item(ctx, cells, i))) return NULL;
    }
    return item_take(&list);
}

/* ---- Records ---- */

typedef struct {
    Member member;
    Cells cells;
} Records;

static Item *read_records(Context *ctx, Member *member) {
    return list_of_cells(ctx, &((Records *)member)->cells);
}

static void clear_records(Member *member) {
    json_document_release(((Records *)member)->cells.document);
}

static const MemberClass records_class = {.read = read_records, .clear = clear_records};

const Cells *json_records_of(const Item *item) {
    bool is_one = item->kind == ITEM_MEMBER && item->member->class == &records_class;
    return is_one ? &((const Records *)item->member)->cells : NULL;
}

static Item *records_member(Context *ctx, const Cells *cells) {
    Records *self =
        member_new(ctx, sizeof *self, &records_class, cells->document->source, BYTES(""));
    if (!self) return NULL;
    self->member.layout = (StoredLayout){CODING_RECORD, DTYPE_NONE, .shape = {1, {cells->count}},
                                         .count = cells->count};
    self->cells = *cells;
    cells->document->refs++;
    return item_of_member(ctx, &self->member);
}

Item *cells_item(Context *ctx, const Cells *cells) {
    if (cells->document->keeps_records && cells_kinds(cells) == JSON_OBJECTS)
        return records_member(ctx, cells);
    SCOPED_ITEM tensor = cells_by_rule_for_brackets(ctx, cells);
    return tensor && tensor->kind == ITEM_NONE ? list_of_cells(ctx, cells) : item_take(&tensor);
}

/* ---- Tables ---- */

static Item *table_of(Context *ctx, const Cells *cells, Tensor *offsets);

static Item *column_of(Context *ctx, const Cells *cells, Tensor *offsets) {
    unsigned kinds = cells_kinds(cells);
    if (kinds_are(kinds, JSON_OBJECTS)) return table_of(ctx, cells, offsets);
    if (!offsets && kinds_are(kinds, JSON_ARRAYS) && cells->column->elements->keys) {
        SCOPED_CELLS elements = {0};
        SCOPED_TENSOR bounds = cells_elements(ctx, cells, &elements);
        if (!bounds) return NULL;
        if (kinds_are(cells_kinds(&elements), JSON_OBJECTS))
            return table_of(ctx, &elements, bounds);
    }
    SCOPED_ITEM array = cells_as_array(ctx, cells, offsets);
    return array && array->kind == ITEM_NONE ? list_of_cells(ctx, cells) : item_take(&array);
}

static bool is_mostly_gaps(const Cells *cells, const Tensor *keys) {
    double values = 0;
    for (int64_t i = 0; i < keys->size; i++)
        values += (double)cells->column->keys->fields[codes_of(keys)[i]]->count;
    return (double)keys->size * (double)cells->count >
           MOST_CELLS_FOR_A_VALUE * (values + (double)cells->count);
}

static Item *table_of(Context *ctx, const Cells *cells, Tensor *offsets) {
    SCOPED_TENSOR keys = cells_keys(ctx, cells);
    if (keys && (keys->size == 0 || is_mostly_gaps(cells, keys))) return list_of_cells(ctx, cells);
    SCOPED_ITEM table = keys ? item_new(ctx, ITEM_RECORD) : NULL;
    for (int64_t i = 0; table && i < keys->size; i++) {
        int32_t key = codes_of(keys)[i];
        SCOPED_CELLS field = {0};
        if (!keep_going(ctx) || !cells_field(ctx, cells, key, &field) ||
            !record_put(ctx, table, vocabulary_string(cells->column->keys->names, key),
                        column_of(ctx, &field, offsets)))
            return NULL;
    }
    return item_take(&table);
}

Item *json_records_table(Context *ctx, const Cells *records) {
    return table_of(ctx, records, NULL);
}
