/* The options of tables of text. All zeros is the default: whatever can be is found from the file.
 */
#ifndef TSR_OPS_FORMATS_TABLE_OPTIONS_H
#define TSR_OPS_FORMATS_TABLE_OPTIONS_H

#include "ops/formats/items/item.h"

typedef enum { CHOICE_OPEN, CHOICE_YES, CHOICE_NO } Choice;

typedef struct {
    char separator; /* A space stands for any run of blanks. */
    char decimal, thousands;
    Choice header;
    int64_t skip;        /* Lines. */
    const Item *missing; /* Strings: more spellings of a missing cell, or the one to write. */
    const Item *as_text, *as_numbers, *as_dates; /* Strings: the names of columns. */
    const char *comments; /* What every comment starts with. Empty if there are none. */
    Choice keeps_empty;   /* Rows with no value in any cell. */
    Choice strips;        /* Blanks around a cell. */
    Choice single_quotes;
    Choice guard;    /* The apostrophe before text that a spreadsheet would run. */
    Item *spellings; /* A record that loading adds to and saving follows; see spellings.h. */
} TableOptions;

/* In place of names, an ITEM_NONE stands for all columns. */
static inline bool names_all(const Item *names) {
    return names && names->kind == ITEM_NONE;
}

/* The name by which users know the first option that is given, or NULL. */
const char *table_option_given(const TableOptions *options);

#endif
