/* Reading a binary header from front to back. A read past the end gives nothing, or zero, and sets
 * `is_cut`, so a parser checks once for several fields. */
#ifndef TSR_OPS_FORMATS_IO_CURSOR_H
#define TSR_OPS_FORMATS_IO_CURSOR_H

#include "ops/formats/io/utf8.h"

typedef struct {
    Bytes rest;
    bool is_cut;
} Cursor;

static inline Bytes cursor_take(Cursor *cursor, uint64_t size) {
    cursor->is_cut |= size > (uint64_t)cursor->rest.length;
    Bytes taken = {cursor->rest.start, cursor->is_cut ? 0 : (int64_t)size};
    cursor->rest = bytes_after(cursor->rest, taken.length);
    return taken;
}

/* Unsigned and little-endian, of up to 8 bytes. */
static inline uint64_t cursor_number(Cursor *cursor, int size) {
    Bytes bytes = cursor_take(cursor, (uint64_t)size);
    uint64_t number = 0;
    memcpy(&number, bytes.start, (size_t)bytes.length);
    return number;
}

/* Bytes that follow their count, which is such a number. */
static inline Bytes cursor_counted(Cursor *cursor, int size) {
    return cursor_take(cursor, cursor_number(cursor, size));
}

#endif
