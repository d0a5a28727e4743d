/* Version 5 is a header and then an element for each variable, after its type and size. matio stops
 * quietly at a cut one. */
#include "ops/formats/mat/mat.h"

enum { HEADER_SIZE = 128, SUBSYSTEM_AT = 116, COMPRESSED = 15 };

/* A header is any text with no zero at its start, then a version and a mark. */
int mat_version(Bytes file) {
    if (memchr(file.start, 0, (size_t)min_int(file.length, 4))) return 4;
    if (file.length < HEADER_SIZE) return 0;
    Bytes end = {file.start + HEADER_SIZE - 4, 4};
    if (bytes_equal(end, BYTES("\0\1IM")) || bytes_equal(end, BYTES("\1\0MI"))) return 5;
    return bytes_equal(end, BYTES("\0\2IM")) || bytes_equal(end, BYTES("\2\0MI")) ? 7 : 0;
}

uint64_t mat_number(Bytes file, Cursor *cursor, int size) {
    uint64_t number = cursor_number(cursor, size);
    return file.start[HEADER_SIZE - 1] == 'I' ? __builtin_bswap64(number) >> (64 - 8 * size)
                                              : number;
}

bool mat_next_element(Bytes file, MatElement *element) {
    if (mat_version(file) != 5) return false;
    const char *start = element->data.start ? bytes_end(element->data) : file.start + HEADER_SIZE;
    Cursor cursor = {bytes_between(start, bytes_end(file)), false};
    Cursor header = {bytes_after(file, SUBSYSTEM_AT), false};
    if (cursor.rest.length == 0) return false;
    *element = (MatElement){.is_compressed = mat_number(file, &cursor, 4) == COMPRESSED};
    element->data = cursor_take(&cursor, mat_number(file, &cursor, 4));
    element->is_subsystem = mat_number(file, &header, 8) == (uint64_t)(start - file.start);
    element->is_cut = cursor.is_cut;
    return !cursor.is_cut;
}

/* A variable is five numbers, a name and the values. The first number's decimal digits give the
 * byte order and the type, and it is small only when read in the right order. */
bool mat4_is_whole(Bytes file) {
    static const char sizes[10] = {8, 4, 4, 2, 2, 1};
    Cursor cursor = {file, false};
    while (cursor.rest.length > 0 && !cursor.is_cut) {
        enum { TYPE, ROWS, COLUMNS, IS_COMPLEX, NAME_SIZE, FIELDS };
        uint32_t fields[FIELDS];
        for (int i = 0; i < FIELDS; i++) fields[i] = (uint32_t)cursor_number(&cursor, 4);
        bool is_swapped = fields[TYPE] > UINT16_MAX;
        for (int i = 0; is_swapped && i < FIELDS; i++) fields[i] = __builtin_bswap32(fields[i]);
        double size = (double)fields[ROWS] * fields[COLUMNS] * (fields[IS_COMPLEX] ? 2 : 1) *
                          sizes[fields[TYPE] / 10 % 10] +
                      fields[NAME_SIZE];
        if (size > (double)cursor.rest.length) return false;
        cursor_take(&cursor, (uint64_t)size);
    }
    return !cursor.is_cut;
}
