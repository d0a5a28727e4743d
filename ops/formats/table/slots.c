#include "ops/formats/table/slots.h"

#include "ops/base/memory.h"

/* Large blocks all start on a huge page, where the same row of every column would compete for one
 * set of the cache. So each starts some lines further in. */
static Tensor *staggered(Context *ctx, DType dtype, int64_t size, int64_t position) {
    enum { LINE = 64, SETS = 64, SMALLEST = 1 << 13 };
    int64_t lead = size < SMALLEST ? 0 : position % SETS * LINE / dtype_size(dtype);
    SCOPED_TENSOR whole = tensor_vector(ctx, dtype, lead + size);
    return whole ? tensor_stepped(ctx, whole, 0, lead, size, 1) : NULL;
}

/* Replaces *room by `grown`, which it consumes and which gets the first `kept` elements. */
static bool grow(Tensor **room, Tensor *grown, int64_t kept) {
    if (!grown) return false;
    if (*room) {
        memcpy(grown->data, (*room)->data, (size_t)(kept * dtype_size(grown->dtype)));
        tensor_release(*room);
        memory_trim_large(); /* Nothing will ask for a block of that size again. */
    }
    *room = grown;
    return true;
}

static bool reserve_matrix(Table *table, int64_t needed, int64_t expected) {
    int64_t width = table->dialect.width, size = sizeof(int64_t);
    if (table->matrix && table->matrix->size >= needed * width) return true;
    if (!grow(&table->matrix, tensor_vector(table->ctx, DTYPE_INT64, expected * width),
              table->rows * width))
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
        if (!grow(&column->room, staggered(table->ctx, dtype, expected, column - table->columns),
                  table->rows))
            return false;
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
