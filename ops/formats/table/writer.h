/* Writing a table of text, cell by cell. */
#ifndef TSR_OPS_FORMATS_TABLE_WRITER_H
#define TSR_OPS_FORMATS_TABLE_WRITER_H

#include "ops/formats/format.h"
#include "ops/formats/items/chunks.h"
#include "ops/formats/table/spellings.h"

typedef struct {
    Context *ctx;
    Output *output;
    const TableOptions *options;
    char separator, usual_separator;
    int64_t width, row, column;
    bool has_bool_words; /* NumPy's loadtxt reads only 1 and 0, and pandas knows a bool by its word.
                          */
    const Item *named;   /* The record whose names are the header, or NULL. */
    bool has_started;    /* Until then, `text` holds the first rows, and no header. */
    Speller *spellers;   /* For each column, or NULL. */
    Text text;
    Progress progress;
} Writer;

/* write_cell.c. Each adds to `text`. */
void writer_add_string(Writer *writer, Bytes text, bool always_quotes);
void writer_add_text_cell(Writer *writer, Bytes text); /* Of which "" is a gap. */
void writer_add_tagged(Writer *writer, const Tagged *x, int64_t position);
bool writer_add_number(Writer *writer, Scalar number);
bool writer_add_cell(Writer *writer, const Item *cell);

/* write_header.c. Puts the header before the first rows, in a form that loads as one. Warns if load
 * would take the table in another way. */
bool writer_start(Writer *writer);

#endif
