/* Tables of text: CSV and its kin. Reading takes these steps:
 *
 *   dialect.c, notation.c    find the separator, the width and the decimal mark from a sample;
 *   heading.c, first_row.c   find the header and the first row of data in that sample;
 *   plan.c                   chooses what each column's slots hold: numbers, or codes of strings;
 *   body.c, rows.c, words.c  read the rows into the slots, on all threads;
 *   column.c, matrix.c       make the result of the slots.
 *
 * No step drops, splits or changes data on a guess without a warning. */
#ifndef TSR_OPS_FORMATS_TABLE_TABLE_H
#define TSR_OPS_FORMATS_TABLE_TABLE_H

#include "ops/dates/dates.h"
#include "ops/formats/format.h"
#include "ops/formats/table/cell.h"
#include "ops/formats/table/scan.h"

/* A sample ends at the most rows, or at the most bytes once it has the fewest rows. */
enum { SAMPLE_MOST_ROWS = 1000, SAMPLE_FEWEST_ROWS = 12, SAMPLE_MOST_BYTES = 32 << 10 };

typedef struct {
    RowShape rows[SAMPLE_MOST_ROWS];
    int count;
} Sample;

static inline const RowShape *sample_end(const Sample *sample) {
    return sample->rows + sample->count;
}

/* What a column's slots hold. */
typedef enum {
    SLOT_INTEGER,
    SLOT_REAL,
    SLOT_DATE,
    SLOT_CODE /* Of the cell's text in the column's vocabulary, for column.c to look at. */
} SlotKind;

/* What reading a column may come across. */
typedef enum {
    NOTE_NEEDS_REAL, /* These two are cells that the slots cannot hold. */
    NOTE_NEEDS_CODE,
    NOTE_ROUNDED,
    NOTE_RESPELLED, /* A whole number that saving may write in another way. */
    NOTE_LIKE_CODE, /* Such as 007. */
    NOTE_WHOLE,     /* These three only while the decimal mark is in doubt. */
    NOTE_DOUBTFUL_FRACTION,
    NOTE_SURE_FRACTION,
    NOTE_TRIMMED,
    NOTE_NOT_UTF8,
    NOTE_COUNT
} Note;

/* What text=, numbers= and dates= ask of a column. */
typedef enum { WISH_NONE, WISH_TEXT, WISH_NUMBERS, WISH_DATES } Wish;

typedef struct {
    SlotKind kind;
    Wish wish;
    DateUnit unit; /* Of its dates, or generic unless the sample has them in ISO form. */
    bool is_wanted;
    bool is_skipped;            /* In this pass. */
    bool was_numbers, was_text; /* In an earlier chunk. */
    bool has_warned;
    _Atomic(const char *) notes[NOTE_COUNT]; /* The first cell of each kind, or NULL. */
    Tensor *room; /* Owns the slots, unless they lie in the table's matrix. */
    char *slots;
    int64_t stride;
    Vocabulary *vocabulary;
} Column;

/* A guess about a line, to warn of once the table has been read. */
typedef struct {
    const char *line, *message;
} Doubt;

/* A row whose place is known, from which the places of later ones can be found. */
typedef struct {
    int64_t row;
    const char *start;
} Landmark;

typedef struct {
    Context *ctx;
    const Input *input; /* Owns the text. */
    const FileOptions *request;
    const TableOptions *options;
    char usual_separator; /* That of the file's extension. */
    const char *top;      /* After the lines that skip= drops. */
    Dialect dialect;
    Notation notation;
    bool notation_is_certain; /* Given, or shown by a number that can be read in only one way. */
    bool is_padded;           /* With blanks around its cells throughout. */
    Sample sample;
    const char *header; /* Or NULL. */
    bool has_row_names; /* So the header has no cell for the first column. */
    const char *body;   /* The start of a line. */
    Doubt doubts[6];
    int doubt_count, warning_count;
    Passed passed, mentioned;
    Item *names; /* A record with an item for each column, once they are named. */
    Column *columns;
    int64_t *chosen, chosen_count; /* The positions of the columns to give, in order. */
    bool is_windowed; /* See window.h. Then only `start` and what follows it point into the text. */
    int64_t lines_before; /* The text. */
    int64_t wider;        /* After a failure: a width with which to try again, or 0. */

    /* Of the rows last read, which are all of them or a chunk. */
    const char *start, *end;
    int64_t rows;
    Tensor *matrix; /* All slots, row by row, or NULL if each column has its own. */
    Landmark *landmarks;
    int64_t landmark_count, landmark_capacity;
} Table;

/* Whether 1.234 or 1,234 may be a whole number, so that each fraction needs a look. */
static inline bool doubts_fractions(const Table *table) {
    return !table->notation_is_certain && table->dialect.separator != ',';
}

/* dialect.c. The width is at least `wider`. A sample ends early at an open quote. */
bool find_dialect(Table *table);
void take_sample(Table *table);

/* even_split.c. The usual separator or a comma that splits evenly, or any that does so between
 * quoted names. Else 0. */
char find_even_separator(Table *table, char usual);

/* notation.c. The last is the table's, with the marks between thousands that are beyond doubt. */
bool choose_notation(Table *table);
void find_notation(Table *table);
Notation lenient_notation(const Table *table);

/* heading.c */
bool find_heading(Table *table);
void start_body(Table *table, const char *header, const RowShape *last_of_heading);

typedef struct {
    int64_t texts, numbers;
    int64_t labels; /* Texts above columns of numbers. */
    bool starts_with_text;
} Contents;

Contents row_contents(const Table *table, const RowShape *row);

/* first_row.c, for a table with no text above numbers. `first` is the first row that fits. */
bool settle_first_row(Table *table, const RowShape *first);
bool names_rows(const Table *table, const RowShape *header);

/* names.c. Without a header, the names are c0, c1 and so on. */
bool name_columns(Table *table);
Quoted column_name(const Table *table, const Column *column);

/* plan.c */
bool plan_columns(Table *table);

/* body.c. Reads up to `most` rows from `start`, and sets `end`. A matrix that cannot hold every
 * cell is left NULL, with no error. */
bool read_body(Table *table, bool as_matrix, int64_t most);
void release_slots(Table *table);
const char *place_of_cell(const Table *table, const Column *column, int64_t row);

/* column.c. The second warns of what reading numbers came across. */
Item *finish_column(Table *table, Column *column);
void mention_number_notes(Table *table, Column *column);

/* matrix.c. The second gives a matrix, or else the record itself. It consumes the record. */
Item *finish_matrix(Table *table);
Item *stack_columns(Table *table, Item *columns);

/* spellings.c. Reads the rows again as text, and adds them to the options' spellings. */
bool keep_spellings(Table *table, const Item *loaded);

/* messages.c */
long long table_line(const Table *table, const char *at);
Cell cell_at(const Table *table, const char *place);
bool refuse_row(const Table *table, const RowShape *row);
bool refuse_encoding(const Table *table, Cell cell);
void doubt(Table *table, const char *line, const char *message);
void mention_doubts(Table *table);

/* The message follows the line and the cell. A column gives only one. */
void warn_of_cell(Table *table, Column *column, const char *place, const char *format, ...)
    PRINTF_LIKE(4);

/* read.c. Finds the dialect and the heading of a table that has its text and options. */
bool find_layout(Table *table);

/* write.c */
bool write_csv(Context *ctx, Output *output, const Item *item, const FileOptions *options);
bool write_tsv(Context *ctx, Output *output, const Item *item, const FileOptions *options);
bool write_txt(Context *ctx, Output *output, const Item *item, const FileOptions *options);

#endif
