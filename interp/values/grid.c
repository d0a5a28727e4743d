#include "interp/values/grid.h"

#include "interp/values/index_value.h"

static bool starts_with(Value value, ValueKind kind) {
    return value.kind == VALUE_LIST && value.list->count > 0 && value.list->items[0].kind == kind;
}

int grid_rank(Value value) {
    if (!starts_with(value, VALUE_LIST)) return starts_with(value, VALUE_DICT);
    const Value *rows = value.list->items;
    for (int64_t i = 0; i < value.list->count; i++)
        if (!starts_with(rows[i], VALUE_DICT) || rows[i].list->count != rows[0].list->count)
            return 0;
    return 2;
}

static int64_t row_length(Value grid) {
    return grid_rank(grid) == 2 ? grid.list->items[0].list->count : 1;
}

int64_t grid_size(Value grid) {
    return grid.list->count * row_length(grid);
}

Value grid_shape(Context *ctx, Value grid) {
    Shape shape = shape_of(grid_rank(grid), (int64_t[]){grid.list->count, row_length(grid)});
    return value_of_shape(ctx, &shape);
}

Value grid_flat(Context *ctx, Value grid) {
    if (grid_rank(grid) == 1) return list_copy_of(ctx, grid.list->count, grid.list->items);
    SCOPED_VALUE flat = list_new(ctx, 0);
    if (failed(flat)) return FAILED;
    for (int64_t i = 0; i < grid.list->count; i++)
        if (!list_push_all(ctx, flat, grid.list->items[i])) return FAILED;
    return value_retain(flat);
}

Value grid_subscript(Context *ctx, Value grid, Value row, Value column) {
    if (!(is_number(row) || row.kind == VALUE_SLICE) ||
        !(is_number(column) || column.kind == VALUE_SLICE))
        return fail_value(ctx, "a grid takes an integer or a slice for its rows and its columns");
    SCOPED_VALUE rows = value_subscript(ctx, grid, 1, &row);
    if (failed(rows)) return FAILED;
    if (is_number(row)) return value_subscript(ctx, rows, 1, &column);
    SCOPED_VALUE result = list_new(ctx, rows.list->count);
    if (failed(result)) return FAILED;
    for (int64_t i = 0; i < rows.list->count; i++)
        if (!list_push(ctx, result, value_subscript(ctx, rows.list->items[i], 1, &column)))
            return FAILED;
    return value_retain(result);
}
