/* The options of tables of text. All zeros is the default: whatever can be is found from the file.
 */
#ifndef TSR_OPS_FORMATS_TABLE_OPTIONS_H
#define TSR_OPS_FORMATS_TABLE_OPTIONS_H

#include "ops/formats/items/item.h"

typedef enum { HEADER_FIND, HEADER_PRESENT, HEADER_ABSENT } HeaderRule;

typedef struct {
    char separator; /* A space stands for any run of blanks. */
    char decimal, thousands;
    HeaderRule header;
    int64_t skip;        /* Lines. */
    const Item *missing; /* Strings: more spellings of a missing number. */
    const Item *as_text; /* Strings: the names of columns to keep as text. */
} TableOptions;

/* The name by which users know the first option that is given, or NULL. */
const char *table_option_given(const TableOptions *options);

#endif
