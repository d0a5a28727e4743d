/* Reading the rows of one block into the columns' slots, on any thread. */
#ifndef TSR_OPS_FORMATS_TABLE_ROWS_H
#define TSR_OPS_FORMATS_TABLE_ROWS_H

#include "ops/formats/table/table.h"

enum { SLOT_SIZE = 8 };

typedef struct {
    const char *start, *end; /* Its rows start between these. */
    int64_t first_row;       /* Their first slot. */
    /* What reading it found. */
    int64_t rows;
    const char *reached;
    const char *bad_row; /* Of another width or with an open quote, or NULL. Reading stops there. */
    const char *hollow;  /* See next_row. */
} Block;

/* Passes over columns that are already read. */
void read_rows(const Table *table, Block *block);

/* The narrowest kind of slot that takes the value. */
SlotKind slot_for(const Table *table, CellValue value);

#endif
