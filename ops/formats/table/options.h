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
    Choice skips_blank_lines;
    Choice guard; /* The apostrophe before text that a spreadsheet would run. */
} TableOptions;

/* The name by which users know the first option that is given, or NULL. */
const char *table_option_given(const TableOptions *options);

#endif
