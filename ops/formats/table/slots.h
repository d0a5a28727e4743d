/* The memory into which the rows are read. It is the result's own. */
#ifndef TSR_OPS_FORMATS_TABLE_SLOTS_H
#define TSR_OPS_FORMATS_TABLE_SLOTS_H

#include "ops/formats/table/table.h"

/* Gives each column that is not skipped room for `needed` rows, and keeps the rows that the table
 * has. One that must grow gets room for `expected`. */
bool reserve_slots(Table *table, bool as_matrix, int64_t needed, int64_t expected);

/* Moves rows to an earlier place, in those same columns. */
void move_slots(Table *table, int64_t to, int64_t from, int64_t count);

void release_column(Column *column);

/* The rows that the table has, as a vector on the column's own room. */
Tensor *column_slots(const Table *table, const Column *column, DType dtype);

#endif
