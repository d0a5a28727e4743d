/* Thrift's compact protocol, in which Parquet describes itself. Any thread may call these. */
#ifndef TSR_OPS_FORMATS_PARQUET_THRIFT_H
#define TSR_OPS_FORMATS_PARQUET_THRIFT_H

#include "ops/formats/io/cursor.h"

typedef enum {
    THRIFT_ABSENT,
    THRIFT_TRUE,
    THRIFT_FALSE,
    THRIFT_BYTE,
    THRIFT_I16,
    THRIFT_I32,
    THRIFT_I64,
    THRIFT_DOUBLE,
    THRIFT_BINARY,
    THRIFT_LIST,
    THRIFT_SET,
    THRIFT_MAP,
    THRIFT_STRUCT,
    THRIFT_UUID
} ThriftType;

/* ---- Reading. What is malformed sets the cursor's `is_cut`. ---- */

typedef struct {
    ThriftType type;
    int64_t number; /* An integer, a bool, or the length of a list. Else 0. */
    Bytes bytes;    /* A string, a struct, or the items of a list. Else empty. */
} ThriftField;

/* By their numbers. Later ones are passed over. */
typedef struct {
    ThriftField at[20];
} ThriftStruct;

bool thrift_read(Cursor *cursor, ThriftStruct *result);

/* The struct in a field, which has no fields if it is absent or is none. */
ThriftStruct thrift_inner(ThriftField field);

/* The number of the field that a union has, or 0. */
int thrift_choice(const ThriftStruct *choices);

uint64_t cursor_varint(Cursor *cursor);

static inline int64_t cursor_zigzag(Cursor *cursor) {
    uint64_t folded = cursor_varint(cursor);
    return (int64_t)(folded >> 1 ^ -(folded & 1));
}

/* ---- Writing. A struct's fields go in rising order, at most 15 apart. ---- */

typedef struct {
    Text *out;
    int last_field;
} ThriftWriter;

void text_add_varint(Text *out, uint64_t number);

void thrift_put_bool(ThriftWriter *writer, int field, bool value);
void thrift_put(ThriftWriter *writer, int field, ThriftType type, int64_t number);
void thrift_put_bytes(ThriftWriter *writer, int field, Bytes bytes);

/* The items follow. Each struct among them has a new writer. */
void thrift_put_list(ThriftWriter *writer, int field, ThriftType type, int64_t count);

/* Gives the writer of a struct in a field. */
ThriftWriter thrift_open(ThriftWriter *writer, int field);
void thrift_close(ThriftWriter writer);

#endif
