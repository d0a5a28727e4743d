/* Stretches of the text, each of which one thread reads into the columns' slots. */
#ifndef TSR_OPS_FORMATS_TABLE_BLOCKS_H
#define TSR_OPS_FORMATS_TABLE_BLOCKS_H

#include "ops/base/decimal.h"
#include "ops/formats/table/table.h"

/* A cell of text that has no code yet. */
typedef struct {
    const char *start;
    int64_t length;
    int32_t row; /* In its block. */
    char quote;
    bool has_escapes;
} NewWord;

enum { WORD_BATCH = 64 }; /* The most that wait to be sought. */

typedef struct {
    NewWord *words;
    int64_t count, capacity;
    int64_t sought; /* This many at its start are known to be missing from the vocabulary. */
} NewWords;

typedef struct {
    const char *start, *end; /* Its rows start between these. */
    int64_t first_row, room; /* Their first slot, and the most to read. */
    NewWords *new_words;     /* For each column of codes that this pass reads. */
    /* What reading it found. */
    int64_t rows;
    const char *reached;
    const char *bad_row; /* Of another width or with an open quote, or NULL. Reading stops there. */
    bool lacks_memory;
    Passed passed;
} Block;

/* A column as the inner loop sees it. */
typedef enum { LANE_INTEGER, LANE_REAL, LANE_DATE, LANE_CODE, LANE_SKIPPED, LANE_SLOW } LaneKind;

typedef struct {
    LaneKind kind;
    bool watches_marks;
    int32_t coded; /* How many columns of codes come before it. */
    char *slots;
    int64_t stride;
    const Vocabulary *vocabulary; /* To look in, or NULL if that would seldom pay. */
    Column *column;
} Lane;

/* Blocks that follow each other, and are read at the same time. */
typedef struct {
    Table *table;
    Notation notation;
    Lane *lanes;
    int64_t coded_count;
    Block *blocks;
    int64_t count;
} Round;

/* blocks.c. Cuts up to `most` blocks, and counts the lines of each as its room. With `aligns`, it
 * also makes sure that none starts inside quotes, which takes one thread. */
bool cut_blocks(Round *round, Bytes stretch, int64_t most, bool aligns);

/* Whether every block up to the first bad row started at the start of a row. */
bool blocks_were_aligned(const Round *round);

/* rows.c. Any thread may call the second, while no vocabulary changes. */
void prepare_lanes(Round *round);
void read_rows(const Round *round, Block *block);

/* words.c. Any thread may call the first two, which give codes to the words that the vocabulary
 * has. The last gives codes to the rest, of all blocks. */
void seek_words(const Lane *lane, Block *block);
bool make_room_for_word(const Lane *lane, Block *block);
bool add_new_words(Round *round);

/* notes.c. Any thread may call these. */
void take_note(Column *column, Note note, const char *place);
void note_marks(Column *column, Bytes text, char mark);

/* Reads a cell of a column of numbers, in any spelling. `slot` may be NULL, to learn its needs. */
void store_number(const Notation *notation, Column *column, char *slot, const char *place,
                  Cell cell);

/* The same for a column of dates. */
void store_date(const Notation *notation, Column *column, char *slot, const char *place, Cell cell);

/* The kind that takes all cells that have been noted. */
SlotKind needed_kind(const Column *column);

#endif
