/* Tables of text: CSV and its kin. Reading takes four steps, each in a file of its own:
 *
 *   dialect.c  finds the separator, the width and the notation from a sample of rows at the top;
 *   heading.c  finds the header and the first row of data in that sample;
 *   body.c     reads all rows on all threads, into a slot of 8 bytes for each cell;
 *   column.c   makes a tensor or strings of each column's slots.
 *
 * No step changes or drops data on a guess without a warning. */
#ifndef TSR_OPS_FORMATS_TABLE_TABLE_H
#define TSR_OPS_FORMATS_TABLE_TABLE_H

#include "ops/formats/format.h"
#include "ops/formats/table/cell.h"
#include "ops/formats/table/scan.h"

/* A sample ends at the most rows, or at the most bytes once it has the fewest rows. */
enum { SAMPLE_MOST_ROWS = 1000, SAMPLE_FEWEST_ROWS = 12, SAMPLE_MOST_BYTES = 32 << 10 };

typedef struct {
    RowShape rows[SAMPLE_MOST_ROWS];
    int count;
} Sample;

/* What a column's slots hold. Each kind takes all that the ones before it take. */
typedef enum {
    SLOT_INTEGER,
    SLOT_REAL,
    SLOT_PLACE /* The cell's offset in the text, for column.c to look at. */
} SlotKind;

typedef struct {
    SlotKind kind;
    _Atomic SlotKind needed; /* Raised by a cell that the kind does not take. */
    bool is_read;
    bool is_text; /* By the user's wish. */
    Tensor *room; /* Owns the slots, unless they lie in the table's matrix. */
    char *slots;
} Column;

/* A guess about a line, to warn of once the table has been read. */
typedef struct {
    const char *line, *message;
} Doubt;

typedef struct {
    Context *ctx;
    const char *name; /* Of the file. */
    const TableOptions *options;
    const char *top; /* After the lines that skip= drops. */
    Dialect dialect;
    Notation notation;
    bool notation_is_certain; /* Given, or shown by a number that can be read in only one way. */
    Sample sample;
    const char *header; /* Or NULL. */
    const char *body;
    Doubt doubts[3];
    int doubt_count, warning_count;
    Item *names; /* A record with an item for each column, once they are named. */
    Column *columns;
    Tensor *matrix; /* All slots, row by row, or NULL if each column has its own. */
    int64_t rows, stride;
    int64_t wider; /* After a failure: a width with which to try again, or 0. */
} Table;

/* Whether 1.234 or 1,234 may be a whole number, so that column.c must look at each fraction. */
static inline bool doubts_fractions(const Table *table) {
    return !table->notation_is_certain && table->dialect.separator != ',';
}

/* dialect.c. The width is at least `wider`. */
bool find_dialect(Table *table, char usual_separator);
void find_notation(Table *table);

/* heading.c */
bool find_heading(Table *table);

/* names.c. Without a header, the names are c0, c1 and so on. */
bool name_columns(Table *table);

/* body.c. A matrix that cannot hold every cell is left NULL, with no error. */
bool read_body(Table *table, bool as_matrix);

/* column.c. The second gives a matrix, or else the record itself. It consumes the record. */
Item *finish_column(Table *table, Column *column, Bytes name);
Item *stack_columns(Table *table, Item *columns);
bool check_cell_encoding(const Table *table, Cell cell);

/* messages.c */
long long table_line(const Table *table, const char *at);
bool refuse_row(const Table *table, const RowShape *row);

/* The message follows "line N", for the line that holds `at`. A table gives only a few. */
void warn_at(Table *table, const char *at, const char *format, ...) PRINTF_LIKE(3);

/* write.c */
bool write_csv(Context *ctx, Output *output, const Item *item, const FileOptions *options);
bool write_tsv(Context *ctx, Output *output, const Item *item, const FileOptions *options);
bool write_txt(Context *ctx, Output *output, const Item *item, const FileOptions *options);

#endif
