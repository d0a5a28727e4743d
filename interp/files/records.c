#include "interp/files/records.h"

#include "interp/files/items.h"
#include "interp/values/convert.h"
#include "interp/values/index_value.h"
#include "interp/values/list.h"

#include "ops/base/memory.h"

enum {
    FEWEST_WAITING = 1000,
    MOST_PEEKS = 64, /* More than this is a loop, which is better served by the list. */
    KEPT_STRINGS = 1024
};

/* ---- Making the list ---- */

/* Keys and common words are made once, and found again by their place in a vocabulary. */
typedef struct {
    Context *ctx;
    struct {
        const char *place;
        Value string;
    } kept[KEPT_STRINGS];
} Maker;

static Value make_string(Maker *maker, Bytes bytes) {
    __auto_type kept = &maker->kept[(uintptr_t)bytes.start % KEPT_STRINGS];
    if (kept->place != bytes.start || kept->string.string->length != bytes.length) {
        Value string = value_string_bytes(maker->ctx, bytes.start, (size_t)bytes.length);
        if (failed(string)) return FAILED;
        value_release(kept->string);
        kept->place = bytes.start;
        kept->string = string;
    }
    return value_retain(kept->string);
}

static Value make_value(Maker *maker, const Cells *cells, int64_t cell);

static Value make_dict(Maker *maker, const Cells *cells, int64_t position) {
    Context *ctx = maker->ctx;
    SCOPED_MEMORY int32_t *keys = NULL;
    int64_t count = object_keys(ctx, cells->column, position, &keys, &(int64_t){0});
    SCOPED_VALUE dict = count < 0 ? FAILED : dict_new(ctx);
    if (failed(dict) ||
        !memory_reserve(ctx, &dict.dict->entries, &dict.dict->capacity, count, sizeof(DictEntry)))
        return FAILED;
    for (int64_t i = 0; i < count; i++) {
        Cells field = object_field(cells, position, keys[i]);
        SCOPED_VALUE key =
            make_string(maker, vocabulary_string(cells->column->keys->names, keys[i]));
        if (failed(key) || !dict_set(ctx, dict, key, make_value(maker, &field, 0))) return FAILED;
    }
    return value_retain(dict);
}

static Value make_list(Maker *maker, const Cells *cells) {
    SCOPED_VALUE list = list_new(maker->ctx, cells->count);
    for (int64_t i = 0; !failed(list) && i < cells->count; i++) {
        if (!keep_going(maker->ctx) || !list_push(maker->ctx, list, make_value(maker, cells, i)))
            return FAILED;
    }
    return value_retain(list);
}

static Value make_array(Maker *maker, Cells elements) {
    SCOPED_ITEM tensor = cells_by_rule_for_brackets(maker->ctx, &elements);
    if (tensor && tensor->kind == ITEM_NONE) return make_list(maker, &elements);
    return value_of_item(maker->ctx, item_take(&tensor));
}

static Value make_value(Maker *maker, const Cells *cells, int64_t cell) {
    const JsonColumn *column = cells->column;
    int64_t position = cell_position(cells, cell);
    switch (cell_kind(cells, cell)) {
    case JSON_NULL: return NONE;
    case JSON_STRING:
        return make_string(maker, vocabulary_string(column->strings, column->codes[position]));
    case JSON_OBJECT: return make_dict(maker, cells, position);
    case JSON_ARRAY: return make_array(maker, cells_of_array(cells->document, column, position));
    default: return value_of_scalar(maker->ctx, cell_number(cells, cell));
    }
}

static Value list_of_cells(Context *ctx, const Cells *cells) {
    Maker maker = {.ctx = ctx};
    Value list = make_list(&maker, cells);
    for (int i = 0; i < KEPT_STRINGS; i++) value_release(maker.kept[i].string);
    return list;
}

/* ---- Waiting ---- */

typedef struct {
    Deferred deferred;
    Cells cells;
    Value columns; /* A dict of those that have been asked for. */
    Value list;    /* Once it has been read, after which it waits no more. Else None. */
    int peeks;
} Waiting;

static Value read_waiting(Context *ctx, Deferred *deferred) {
    Waiting *self = (Waiting *)deferred;
    if (self->list.kind != VALUE_LIST) self->list = list_of_cells(ctx, &self->cells);
    return value_retain(self->list);
}

static void free_waiting(Deferred *deferred) {
    Waiting *self = (Waiting *)deferred;
    value_release(self->columns);
    value_release(self->list);
    cells_free(&self->cells);
    json_document_release(self->cells.document);
    memory_free(self);
}

Value value_of_cells(Context *ctx, const Cells *cells, bool may_wait) {
    if (!may_wait || cells->count < FEWEST_WAITING) return list_of_cells(ctx, cells);
    SCOPED_VALUE columns = dict_new(ctx);
    Waiting *self = failed(columns) ? NULL : memory_alloc(ctx, 1, sizeof *self);
    if (!self) return FAILED;
    *self = (Waiting){{1, read_waiting, free_waiting}, *cells, value_retain(columns), .list = NONE};
    cells->document->refs++;
    if (cells->positions) tensor_retain(cells->positions);
    return (Value){.kind = VALUE_DEFERRED, .deferred = &self->deferred};
}

const Cells *waiting_cells(Value value) {
    if (value.kind != VALUE_DEFERRED || value.deferred->read != read_waiting) return NULL;
    const Waiting *self = (const Waiting *)value.deferred;
    return self->list.kind == VALUE_LIST ? NULL : &self->cells;
}

/* ---- Shortcuts ---- */

static bool has_any(const Cells *field) {
    for (int64_t i = 0; i < field->count; i++) {
        if (cell_position(field, i) >= 0) return true;
    }
    return false;
}

/* With `offsets`, the records are the elements of arrays. */
static Value column_of(Context *ctx, const Cells *records, Tensor *offsets, Bytes name) {
    unsigned kinds = cells_kinds(records);
    if (!offsets && kinds_are(kinds, JSON_ARRAYS)) {
        SCOPED_CELLS elements = {0};
        SCOPED_TENSOR bounds = cells_elements(ctx, records, &elements);
        return bounds ? column_of(ctx, &elements, bounds, name) : FAILED;
    }
    const JsonKeys *keys = kinds_are(kinds, JSON_OBJECTS) ? records->column->keys : NULL;
    int32_t key = keys ? vocabulary_find(keys->names, name) : NO_CODE;
    if (key == NO_CODE || !keys->fields[key]) return UNBOUND;
    SCOPED_CELLS field = {0};
    if (!cells_field(ctx, records, key, &field)) return FAILED;
    if (!has_any(&field)) return UNBOUND;
    SCOPED_ITEM array = cells_as_array(ctx, &field, offsets);
    if (!array || array->kind != ITEM_NONE) return value_of_item(ctx, item_take(&array));
    return offsets ? UNBOUND : value_of_cells(ctx, &field, true);
}

static Value entry_or_waiting(Context *ctx, Dict *dict, int64_t position) {
    Value entry = dict->entries[position].value;
    return value_retain(waiting_cells(entry) ? entry : dict_value(ctx, dict, position));
}

static Value waiting_column(Context *ctx, Value waiting, Value key) {
    Waiting *self = (Waiting *)waiting.deferred;
    int64_t known = dict_find(self->columns.dict, key);
    if (known >= 0) return entry_or_waiting(ctx, self->columns.dict, known);
    SCOPED_VALUE column =
        column_of(ctx, &self->cells, NULL, (Bytes){key.string->bytes, key.string->length});
    if (column.kind <= VALUE_FAILED) return column;
    return dict_set(ctx, self->columns, key, value_retain(column)) ? value_retain(column) : FAILED;
}

Value waiting_attribute(Context *ctx, Value x, Value key) {
    if (x.kind == VALUE_DEFERRED) return waiting_column(ctx, x, key);
    int64_t position = x.kind == VALUE_DICT && !x.dict->shared ? dict_find(x.dict, key) : -1;
    return position < 0 ? UNBOUND : entry_or_waiting(ctx, x.dict, position);
}

Value waiting_table(Context *ctx, Value waiting) {
    const Cells *records = waiting_cells(waiting);
    if (cells_kinds(records) != JSON_OBJECTS) return UNBOUND;
    SCOPED_TENSOR keys = cells_keys(ctx, records);
    SCOPED_VALUE table = keys ? dict_new(ctx) : FAILED;
    for (int64_t i = 0; !failed(table) && i < keys->size; i++) {
        Bytes name = vocabulary_string(records->column->keys->names, codes_of(keys)[i]);
        SCOPED_VALUE key = value_string_bytes(ctx, name.start, (size_t)name.length);
        SCOPED_VALUE column = failed(key) ? FAILED : waiting_column(ctx, waiting, key);
        if (!keep_going(ctx) || !dict_set(ctx, table, key, value_retain(column))) return FAILED;
    }
    return value_retain(table);
}

/* An index means for the records what it means for their positions. */
Value waiting_rows(Context *ctx, Value waiting, Value index) {
    Waiting *self = (Waiting *)waiting.deferred;
    if (self->cells.positions || ++self->peeks > MOST_PEEKS) return UNBOUND;
    Cells rows = self->cells;
    SCOPED_VALUE all = value_range(ctx, rows.first, rows.first + rows.count, 1);
    SCOPED_VALUE chosen = failed(all) ? FAILED : value_subscript(ctx, all, 1, &index);
    if (failed(chosen)) return ctx->error.kind == ERROR_INVALID ? UNBOUND : FAILED;
    SCOPED_TENSOR given = value_to_array_as(ctx, chosen, DTYPE_INT64);
    SCOPED_TENSOR positions = given ? tensor_contiguous(ctx, given) : NULL;
    if (!positions) return FAILED;
    rows.positions = positions;
    rows.count = positions->size;
    SCOPED_VALUE list = list_of_cells(ctx, &rows);
    return value_retain(failed(list) || !is_number(chosen) ? list : list.list->items[0]);
}
