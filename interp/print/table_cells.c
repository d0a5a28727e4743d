#include "interp/print/table_cells.h"

#include "interp/values/list.h"
#include "interp/values/tagged.h"
#include "ops/base/memory.h"

enum { WIDEST_SEQUENCE = 40 };

/* -1 for what is not a column. */
static int64_t column_length(Value column) {
    if (is_tagged(column)) column = codes_value(column.tagged);
    if (column.kind == VALUE_LIST) return column.list->count;
    if (column.kind == VALUE_BATCH && column.tensor->ndim == 1) return batch_count(column.tensor);
    return column.kind == VALUE_TENSOR && column.tensor->ndim == 1 ? column.tensor->size : -1;
}

static bool is_simple_cell(Value cell) {
    return is_number(cell) || is_none(cell) || cell.kind == VALUE_STRING ||
           cell.kind == VALUE_DTYPE;
}

/* A shape is a cell too. */
static bool is_cell(Value cell) {
    if (cell.kind != VALUE_LIST) return is_simple_cell(cell);
    for (int64_t i = 0; i < cell.list->count; i++)
        if (i == MAX_AXES || !is_simple_cell(cell.list->items[i])) return false;
    return true;
}

bool is_table(Value value) {
    if (value.kind != VALUE_DICT || value.dict->count < 2) return false;
    int64_t rows = column_length(value.dict->entries[0].value);
    for (int64_t i = 0; i < value.dict->count; i++) {
        Value column = value.dict->entries[i].value;
        if (column_length(column) != rows) return false;
        for (int64_t row = 0; column.kind == VALUE_LIST && row < rows; row++)
            if (!is_cell(column.list->items[row])) return false;
    }
    return rows >= 0;
}

static bool add_cell(Table *table, Value cell, bool *is_numeric) {
    *is_numeric = is_number(cell);
    if (*is_numeric) return add_number(table->printer, &table->cell, value_scalar(cell));
    if (cell.kind == VALUE_STRING)
        print_harmless(&table->cell, cell.string->bytes, cell.string->length, "");
    return cell.kind == VALUE_STRING || is_none(cell) ||
           print_repr(table->printer->ctx, &table->cell, cell);
}

static bool add_tagged_cell(Table *table, const Tagged *column, int64_t row) {
    SCOPED_TEXT spelling = {0};
    family_of(column->tag)->spell(&spelling, column, tagged_code(column, row));
    print_harmless(&table->cell, text_string(&spelling), spelling.length, "");
    return text_check(table->printer->ctx, &spelling);
}

/* The first steps of one sequence, as a grouped table has them. */
static bool add_sequence_cell(Table *table, Value batch, int64_t row) {
    Context *ctx = table->printer->ctx;
    SCOPED_VALUE steps = walk_next(ctx, &(Walk){.source = batch, .position = row});
    return !failed(steps) && print_glimpse(ctx, &table->cell, steps, WIDEST_SEQUENCE);
}

static bool add_element_cell(Table *table, Value column, int64_t row, bool *is_numeric) {
    if (column.kind == VALUE_LIST) return add_cell(table, column.list->items[row], is_numeric);
    *is_numeric = column.kind == VALUE_TENSOR;
    if (*is_numeric)
        return add_number(table->printer, &table->cell, tensor_get(column.tensor, row));
    if (column.kind == VALUE_BATCH || tensor_is_batch(column.tagged->codes))
        return add_sequence_cell(table, column, row);
    return add_tagged_cell(table, column.tagged, row);
}

static const char *dtype_of_column(Value column) {
    if (column.kind == VALUE_LIST) return "list";
    return is_tagged(column) ? column.tagged->tag->name : dtype_name(column.tensor->dtype);
}

bool table_read_cell(Table *table, int64_t column, int64_t index, bool *is_numeric) {
    DictEntry entry = table->dict->entries[column];
    int64_t row = shown_position(index, table->shown_rows, table->rows);
    table->cell.length = 0;
    *is_numeric = false;
    if (index == DTYPES && table->shown_rows < table->rows)
        text_add(&table->cell, dtype_of_column(entry.value));
    bool ok = index == HEADER
                  ? add_cell(table, entry.key, is_numeric)
                  : index == DTYPES || add_element_cell(table, entry.value, row, is_numeric);
    return ok && text_check(table->printer->ctx, &table->cell) && printer_check(table->printer);
}

Table table_of(Printer *printer, Dict *columns, int64_t room) {
    Table table = {.printer = printer, .dict = columns, .shown_columns = columns->count};
    table.rows = column_length(columns->entries[0].value);
    table.shown_rows = table.rows < room ? table.rows : min_int(room - 3, MOST_ROWS_WHEN_CUT);
    return table;
}

void table_free(Table *table) {
    memory_free(table->columns);
    text_free(&table->cell);
}
