/* Some of the values of a JSON column, and what they load as. */
#ifndef TSR_OPS_FORMATS_JSON_CELLS_H
#define TSR_OPS_FORMATS_JSON_CELLS_H

#include "ops/formats/items/member.h"
#include "ops/formats/json/column.h"
#include "ops/offsets.h"

/* One parsed text. */
typedef struct {
    int64_t refs;
    JsonColumn *values;
    Input *source;      /* Empty, but it has the file's name. */
    bool keeps_records; /* Arrays of records stay columns; see json_records_of. */
    bool has_warned;    /* Of rounding. */
} JsonDocument;

void json_document_release(void *document); /* Takes NULL. */

/* Borrows its document. */
typedef struct {
    JsonDocument *document;
    const JsonColumn *column;
    int64_t first, count;
    Tensor *positions; /* Owned. In place of `first`, each cell's position, or -1 for a gap. */
} Cells;

static inline void cells_free(Cells *cells) {
    tensor_release(cells->positions);
}

#define SCOPED_CELLS __attribute__((cleanup(cells_free))) Cells

static inline int64_t cell_position(const Cells *cells, int64_t cell) {
    return cells->positions ? integers_of(cells->positions)[cell] : cells->first + cell;
}

/* A gap counts as null. */
static inline JsonKind cell_kind(const Cells *cells, int64_t cell) {
    int64_t position = cell_position(cells, cell);
    return position < 0 ? JSON_NULL : cells->column->kinds[position];
}

/* The set of their kinds. */
unsigned cells_kinds(const Cells *cells);

/* Whether some are in the set, and the rest are gaps. */
static inline bool kinds_are(unsigned kinds, unsigned set) {
    return kinds & set && !(kinds & ~(set | JSON_GAPS));
}

/* The elements of the array at a position. */
static inline Cells cells_of_array(JsonDocument *document, const JsonColumn *column,
                                   int64_t position) {
    const int64_t *bounds = column->offsets + position;
    return (Cells){document, column->elements, bounds[0], .count = bounds[1] - bounds[0]};
}

/* For objects and gaps: what each has under a key that has a field. */
bool cells_field(Context *ctx, const Cells *cells, int32_t key, Cells *field);

/* For objects and gaps: the keys that any has, in the order in which they first appear. */
Tensor *cells_keys(Context *ctx, const Cells *cells);

/* For arrays and gaps: all their elements, and the offsets that divide them. */
Tensor *cells_elements(Context *ctx, const Cells *cells, Cells *elements);

/* ---- As arrays (cell_arrays.c) ---- */

/* Gives an ITEM_NONE unless the cells are numbers, in arrays of one shape if in any. */
Item *cells_by_rule_for_brackets(Context *ctx, const Cells *cells);

/* A column of numbers or text, with a gap for null, and with a row or a sequence for each array.
 * Gives an ITEM_NONE if they make none. With `offsets`, the cells are the elements of arrays. */
Item *cells_as_array(Context *ctx, const Cells *cells, Tensor *offsets);

/* ---- As trees (cell_items.c) ---- */

/* The value of one cell, and of an array that holds all the cells. */
Item *cell_item(Context *ctx, const Cells *cells, int64_t cell);
Item *cells_item(Context *ctx, const Cells *cells);

Scalar cell_number(const Cells *cells, int64_t cell);

/* Writes the keys of the object at a position, in order, to a growing array. -1 on failure. */
int64_t object_keys(Context *ctx, const JsonColumn *column, int64_t position, int32_t **keys,
                    int64_t *capacity);

/* The cell that the object at a position has under one of its own keys. */
static inline Cells object_field(const Cells *cells, int64_t position, int32_t key) {
    const JsonColumn *field = cells->column->keys->fields[key];
    return (Cells){cells->document, field, json_field_position(field, position), .count = 1};
}

/* An array of nothing but objects loads as a member, which reads as a list of them. This gives its
 * cells, or NULL for any other item. */
const Cells *json_records_of(const Item *item);

/* Such records as a record of columns, in which nested records are records of columns too. */
Item *json_records_table(Context *ctx, const Cells *records);

#endif
