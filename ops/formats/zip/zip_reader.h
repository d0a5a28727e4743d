/* A zip archive that is being read, which the members made of its entries share. */
#ifndef TSR_OPS_FORMATS_ZIP_ZIP_READER_H
#define TSR_OPS_FORMATS_ZIP_ZIP_READER_H

#include "ops/formats/items/member.h"
#include "ops/formats/zip/zip_library.h"

typedef struct {
    int64_t refs;
    zip_t *zip;
    Input *input;
    int64_t position, forgotten;
} ZipReader;

bool is_zip(Bytes file);

ZipReader *zip_reader_open(Context *ctx, Input *input);
void zip_reader_release(ZipReader *reader); /* Takes NULL. */

static inline ZipReader *zip_reader_retain(ZipReader *reader) {
    reader->refs++;
    return reader;
}

static inline void zip_reader_release_at(ZipReader **reader) {
    zip_reader_release(*reader);
}

#define SCOPED_ZIP_READER __attribute__((cleanup(zip_reader_release_at))) ZipReader *

bool zip_entry_status(Context *ctx, ZipReader *reader, int64_t index, zip_stat_t *status);

/* Whether the size that an entry claims is one that its stored bytes can give. */
bool zip_entry_check(Context *ctx, const zip_stat_t *status);

/* The entry's bytes. Reading the last of them checks their checksum. */
ByteStream *zip_entry_open(Context *ctx, ZipReader *reader, const zip_stat_t *status);
Input *zip_entry_unpack(Context *ctx, ZipReader *reader, const zip_stat_t *status);

/* An input that has the entry's bytes from *offset on: the archive's own, unchecked, unless the
 * entry is compressed. */
Input *zip_entry_locate(Context *ctx, ZipReader *reader, const zip_stat_t *status, int64_t *offset);

#endif
