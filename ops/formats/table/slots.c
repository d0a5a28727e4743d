#include "ops/formats/table/slots.h"

#include "ops/base/memory.h"

/* Replaces *room by one of `size` elements that starts with its first `kept`. */
static bool grow(Context *ctx, Tensor **room, DType dtype, int64_t kept, int64_t size) {
    Tensor *grown = tensor_vector(ctx, dtype, size);
    if (!grown) return false;
    if (*room) {
        memcpy(grown->data, (*room)->data, (size_t)(kept * dtype_size(dtype)));
        tensor_release(*room);
        memory_trim_large(); /* Nothing will ask for a block of that size again. */
    }
    *room = grown;
    return true;
}

static bool reserve_matrix(Table *table, int64_t needed, int64_t expected) {
    int64_t width = table->dialect.width, size = sizeof(int64_t);
    if (table->matrix && table->matrix->size >= needed * width) return true;
    if (!grow(table->ctx, &table->matrix, DTYPE_INT64, table->rows * width, expected * width))
        return false;
    for (int64_t i = 0; i < width; i++) {
        table->columns[i].slots = table->matrix->data + i * size;
        table->columns[i].stride = width * size;
    }
    return true;
}

bool reserve_slots(Table *table, bool as_matrix, int64_t needed, int64_t expected) {
    if (as_matrix) return reserve_matrix(table, needed, expected);
    for (Column *column = table->columns; column < table->columns + table->dialect.width;
         column++) {
        if (column->is_skipped || (column->room && column->room->size >= needed)) continue;
        DType dtype = column->kind == SLOT_CODE ? DTYPE_INT32 : DTYPE_INT64;
        if (!grow(table->ctx, &column->room, dtype, table->rows, expected)) return false;
        column->slots = column->room->data;
        column->stride = dtype_size(dtype);
    }
    return true;
}

void move_slots(Table *table, int64_t to, int64_t from, int64_t count) {
    int64_t areas = table->matrix ? 1 : table->dialect.width;
    for (const Column *column = table->columns; to < from && column < table->columns + areas;
         column++) {
        if (column->is_skipped) continue;
        memmove(column->slots + to * column->stride, column->slots + from * column->stride,
                (size_t)(count * column->stride));
    }
}

void release_column(Column *column) {
    tensor_release(column->room);
    vocabulary_release(column->vocabulary);
    column->room = NULL;
    column->vocabulary = NULL;
}

void release_slots(Table *table) {
    for (int64_t i = 0; table->columns && i < table->dialect.width; i++)
        release_column(&table->columns[i]);
    tensor_release(table->matrix);
    table->matrix = NULL;
}

Tensor *column_slots(const Table *table, const Column *column, DType dtype) {
    return tensor_on_buffer(table->ctx, column->room->buffer, column->slots, dtype, 1, &table->rows,
                            NULL);
}
