/* Lists of records, and their columns.
 *
 * A long array of records from JSON waits, as a VALUE_DEFERRED in a variable or a dict, and is held
 * as the parser's columns. Whatever reads it in the ordinary way makes it the list of dicts that it
 * stands for. The shortcuts here give what that list would give, without making it. */
#ifndef TSR_INTERP_FILES_RECORDS_H
#define TSR_INTERP_FILES_RECORDS_H

#include "interp/values/dict.h"
#include "ops/formats/json/cells.h"

/* The list of the cells' values. With `may_wait`, a long one is left waiting. */
Value value_of_cells(Context *ctx, const Cells *cells, bool may_wait);

/* The cells of a value that waits, or NULL for any other. */
const Cells *waiting_cells(Value value);

/* ---- Shortcuts for a value that waits. VALUE_UNBOUND means that there is none. ---- */

/* x.key, for any x: a column of one that waits, or an entry of a dict that does. It may wait. */
Value waiting_attribute(Context *ctx, Value x, Value key);

Value waiting_table(Context *ctx, Value waiting);
Value waiting_rows(Context *ctx, Value waiting, Value index);

/* ---- Any list (record_columns.c) ---- */

/* What each record has under a key, or None, and a list of those for each list of records.
 * VALUE_UNBOUND if no record has the key, or if the list holds anything else. */
Value records_under(Context *ctx, const List *records, Value key);

/* The same as a column. */
Value records_column(Interp *interp, Context *ctx, const List *records, Value key);

/* For the error of a key that no record has. */
void hint_at_record_keys(Context *ctx, const List *records, Value key);

#endif
