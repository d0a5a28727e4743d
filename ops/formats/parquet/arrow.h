/* Arrow's schema, as a Parquet footer holds it: in base64, 8 bytes and then a FlatBuffer.
 *
 * There a table starts with the distance back to its index, which has its own size, the table's,
 * and then the place of each slot, or 0 for its default. A slot that refers to a table, a vector or
 * a string holds the distance forward to it. */
#ifndef TSR_OPS_FORMATS_PARQUET_ARROW_H
#define TSR_OPS_FORMATS_PARQUET_ARROW_H

enum { ARROW_PREFIX_SIZE = 8 };

/* Slots. Most types have one: a duration's or a date's unit, a float's size, or a list's length. */
enum { MESSAGE_VERSION, MESSAGE_KIND, MESSAGE_SCHEMA };
enum { SCHEMA_BYTE_ORDER, SCHEMA_FIELDS };
enum { ARROW_NAME, ARROW_IS_NULLABLE, ARROW_KIND, ARROW_TYPE, ARROW_DICTIONARY, ARROW_CHILDREN };

enum {
    ARROW_INTEGER = 2,
    ARROW_FLOAT = 3,
    ARROW_STRING = 5,
    ARROW_BOOL = 6,
    ARROW_DATE = 8,
    ARROW_TIMESTAMP = 10,
    ARROW_LIST = 12,
    ARROW_STRUCT = 13,
    ARROW_FIXED_LIST = 16,
    ARROW_DURATION = 18
};

#endif
