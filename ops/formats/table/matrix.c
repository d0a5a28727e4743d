/* A table of numbers with no header is a matrix. */
#include "ops/formats/io/blame.h"
#include "ops/formats/table/table.h"

Item *finish_matrix(Table *table) {
    for (int64_t i = 0; i < table->dialect.width; i++)
        mention_number_notes(table, &table->columns[i]);
    DType dtype = table->columns[0].kind == SLOT_REAL ? DTYPE_FLOAT64 : DTYPE_INT64;
    int64_t shape[] = {table->rows, table->dialect.width};
    return item_of_tensor(table->ctx, tensor_on_buffer(table->ctx, table->matrix->buffer,
                                                       table->matrix->data, dtype, 2, shape, NULL));
}

/* DTYPE_NONE if there is text, or a mix of bools and numbers. */
static DType common_dtype(const Item *columns) {
    DType common = DTYPE_BOOL;
    for (int64_t i = 0; i < columns->count; i++) {
        if (columns->items[i]->kind != ITEM_TENSOR) return DTYPE_NONE;
        DType dtype = columns->items[i]->tensor->dtype;
        if (i > 0 && (dtype == DTYPE_BOOL) != (common == DTYPE_BOOL)) return DTYPE_NONE;
        if (dtype > common) common = dtype;
    }
    return common;
}

static bool converts_exactly(Scalar value, DType dtype) {
    if (value.dtype == dtype) return true;
    return scalar_fits(value, dtype) &&
           scalar_cast(scalar_cast(value, dtype), value.dtype).integer == value.integer;
}

Item *stack_columns(Table *table, Item *columns) {
    SCOPED_ITEM owned = columns;
    DType dtype = owned && owned->count > 0 ? common_dtype(owned) : DTYPE_NONE;
    if (dtype == DTYPE_NONE) return item_take(&owned);
    SCOPED_TENSOR matrix = tensor_new(table->ctx, dtype, 2, (int64_t[]){table->rows, owned->count});
    for (int64_t i = 0; matrix && i < matrix->size; i++) {
        Scalar value = tensor_get(owned->items[i % owned->count]->tensor, i / owned->count);
        tensor_set(matrix, i, value);
        if (converts_exactly(value, dtype)) continue;
        warn_about_file(table->ctx, table->input->name,
                        "a matrix of %s cannot hold %s, so the table is a dict of columns",
                        dtype_name(dtype), scalar_text(value).text);
        return item_take(&owned);
    }
    return matrix ? item_of_tensor(table->ctx, tensor_retain(matrix)) : NULL;
}
