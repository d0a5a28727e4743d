/* Chunks of a table whose file is not whole in the address space (see io/input.h). The layout comes
 * from the start of the file, and each chunk's rows are then copied in as the table's text. */
#ifndef TSR_OPS_FORMATS_TABLE_WINDOW_H
#define TSR_OPS_FORMATS_TABLE_WINDOW_H

#include "ops/formats/table/table.h"

typedef struct {
    Input *copy;    /* Or NULL before the first. */
    int64_t offset; /* Of the table's text in the file. */
} Window;

/* Makes the table's text the `count` rows from its `start` on, or as many as are left. */
bool move_window(Table *table, Window *window, int64_t count);

#endif
