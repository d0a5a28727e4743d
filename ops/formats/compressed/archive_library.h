/* What packing and unpacking share. */
#ifndef TSR_OPS_FORMATS_COMPRESSED_ARCHIVE_LIBRARY_H
#define TSR_OPS_FORMATS_COMPRESSED_ARCHIVE_LIBRARY_H

#include "ops/base/optional_library.h"
#include "ops/formats/compressed/compressed.h"

/* A file may unpack to FREE_SIZE, or to MAX_EXPANSION times its size, which is gzip's most. */
enum { FREE_SIZE = 256 << 20, MAX_EXPANSION = 1032 };

static inline int64_t most_unpacked(int64_t packed_size) {
    return max_int(FREE_SIZE, packed_size * MAX_EXPANSION);
}

/* The name of the program that unpacks it. */
const char *packing_name(Packing packing);

/* Whether the file ends inside the first bytes that such a file has. */
bool is_only_a_mark(Bytes file, Packing packing);

#if HAVE_ARCHIVE
#include <archive.h>
#include <archive_entry.h>

/* zlib's, which libarchive brings along. */
unsigned long crc32_z(unsigned long crc, const unsigned char *bytes, size_t length);

// clang-format off
#define ARCHIVE_FUNCTIONS(X) \
    X(archive_entry_free) X(archive_entry_new) X(archive_entry_set_filetype) X(archive_errno) \
    X(archive_filter_bytes) X(archive_read_append_filter) X(archive_read_data) \
    X(archive_read_free) X(archive_read_new) X(archive_read_next_header) \
    X(archive_read_open_memory2) X(archive_read_support_format_empty) \
    X(archive_read_support_format_raw) X(archive_write_add_filter) X(archive_write_close) \
    X(archive_write_data) X(archive_write_free) X(archive_write_header) X(archive_write_new) \
    X(archive_write_open) X(archive_write_set_bytes_in_last_block) \
    X(archive_write_set_filter_option) X(archive_write_set_format_raw) X(archive_error_string) \
    X(crc32_z)
// clang-format on

DECLARE_LIBRARY(libarchive, ARCHIVE_FUNCTIONS)

int packing_filter(Packing packing);
#endif

#endif
