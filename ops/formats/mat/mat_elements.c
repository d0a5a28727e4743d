/* What matio does not check in version 5, which is a header and then an element for each variable,
 * after its type and size. It stops quietly at a cut one, and takes a damaged one as it comes. */
#include "ops/formats/io/cursor.h"
#include "ops/formats/isolated/process.h"
#include "ops/formats/mat/mat.h"

enum { HEADER_SIZE = 128, SUBSYSTEM_AT = 116, TAG_SIZE = 8, COMPRESSED = 15 };

/* A header is any text with no zero at its start, then a version and a mark. */
int mat_version(Bytes file) {
    if (memchr(file.start, 0, (size_t)min_int(file.length, 4))) return 4;
    if (file.length < HEADER_SIZE) return 0;
    Bytes end = {file.start + HEADER_SIZE - 4, 4};
    if (bytes_equal(end, BYTES("\0\1IM")) || bytes_equal(end, BYTES("\1\0MI"))) return 5;
    return bytes_equal(end, BYTES("\0\2IM")) || bytes_equal(end, BYTES("\2\0MI")) ? 7 : 0;
}

static uint64_t take_number(Bytes file, Cursor *cursor, int size) {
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
    *element = (MatElement){.is_compressed = take_number(file, &cursor, 4) == COMPRESSED};
    element->data = cursor_take(&cursor, take_number(file, &cursor, 4));
    element->is_subsystem = take_number(file, &header, 8) == (uint64_t)(start - file.start);
    element->is_cut = cursor.is_cut;
    return !cursor.is_cut;
}

#if HAVE_MATIO
/* MATLAB has written streams that stop before their checksum, so the size inside is checked too. */
bool mat_check_element(Child *child, MatElement *element) {
    if (!element->is_compressed || element->is_checked) return true;
    z_stream stream = {.next_in = (Bytef *)element->data.start,
                       .avail_in = (uInt)element->data.length};
    if (matio.inflateInit_(&stream, ZLIB_VERSION, sizeof stream) != Z_OK)
        return fail_memory(child->ctx, 0);
    char piece[1 << 16];
    uint64_t size = UINT32_MAX;
    int status = Z_OK;
    while (status == Z_OK && stream.total_out < size + 2L * TAG_SIZE) {
        bool is_first = stream.total_out == 0;
        stream.next_out = (Bytef *)piece;
        stream.avail_out = sizeof piece;
        child_expect_work(child, 0);
        status = matio.inflate(&stream, Z_NO_FLUSH);
        if (is_first && stream.total_out >= TAG_SIZE)
            size = take_number(child->input->bytes, &(Cursor){{piece + 4, 4}, false}, 4);
    }
    matio.inflateEnd(&stream);
    element->is_checked = (status == Z_STREAM_END || status == Z_BUF_ERROR) &&
                          stream.total_out >= size + TAG_SIZE &&
                          stream.total_out < size + 2L * TAG_SIZE;
    return element->is_checked ||
           fail(child->ctx, "it is damaged: its compressed data does not check out");
}
#endif
