/* What the text of a cell stands for. Any thread may call these. */
#ifndef TSR_OPS_FORMATS_TABLE_CELL_H
#define TSR_OPS_FORMATS_TABLE_CELL_H

#include "ops/formats/items/item.h"

/* How a file writes numbers. */
typedef struct {
    char decimal;
    char thousands;      /* Or 0. */
    const Item *missing; /* Strings, or NULL. One that is a number also matches by value. */
    bool takes_amounts;  /* Such as $5, (5), 5- and 5%. */
} Notation;

typedef enum {
    CELL_MISSING,
    CELL_INTEGER,
    CELL_UNSIGNED, /* Fits uint64 but not int64. */
    CELL_REAL,
    CELL_BOOL,
    CELL_TEXT,
    CELL_KINDS
} CellKind;

typedef struct {
    CellKind kind;
    bool is_rounded; /* A whole number that `real` does not hold exactly. */
    bool is_amount;
    int64_t integer; /* Also a bool, and the bits of an unsigned number. */
    double real;
} CellValue;

CellValue read_cell(const Notation *notation, Bytes text);

static inline bool kind_is_number(CellKind kind) {
    return kind >= CELL_INTEGER && kind <= CELL_REAL;
}

/* With that decimal mark, and the other of point and comma between thousands. */
static inline Notation grouped_notation(const Notation *notation, char decimal) {
    return (Notation){decimal, decimal == '.' ? ',' : '.', notation->missing, false};
}

/* Whether na= names this text. */
bool is_named_gap(const Notation *notation, Bytes text);

/* Whether a number is written as only a code would be: 007, +4420794600 or 12E3. */
bool looks_like_code(Bytes text);

/* For a first look at a file: tries the given notation, then both grouped ones. */
CellKind guess_kind(const Notation *notation, Bytes text);

#endif
