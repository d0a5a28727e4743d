/* The text in each cell of a table, whether that is laid out in characters or in HTML. */
#ifndef TSR_INTERP_PRINT_TABLE_CELLS_H
#define TSR_INTERP_PRINT_TABLE_CELLS_H

#include "interp/print/printer.h"

/* The indices of the two rows above the first. The second is empty unless rows are left out. */
enum { HEADER = -2, DTYPES = -1 };

typedef struct {
    Printer *printer;
    Dict *dict;
    int64_t rows, shown_rows, shown_columns;
    struct Column *columns; /* For the layout. */
    Text cell;
} Table;

/* A table with at least one column, which shows all its rows if they are fewer than `room`. */
Table table_of(Printer *printer, Dict *columns, int64_t room);
void table_free(Table *table);

#define SCOPED_TABLE __attribute__((cleanup(table_free))) Table

/* Leaves the text of a shown row's cell, or of one above them, in table->cell. */
bool table_read_cell(Table *table, int64_t column, int64_t index, bool *is_numeric);

#endif
