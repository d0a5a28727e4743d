/* gzip, Zstandard, xz and bzip2 around any format, through libarchive. */
#ifndef TSR_OPS_FORMATS_COMPRESSED_COMPRESSED_H
#define TSR_OPS_FORMATS_COMPRESSED_COMPRESSED_H

#include "ops/formats/io/input.h"
#include "ops/formats/io/output.h"

typedef enum { PACKING_NONE, PACKING_GZIP, PACKING_ZSTD, PACKING_XZ, PACKING_BZIP2 } Packing;

Packing packing_of_content(Bytes start);

/* By the end of the path, in any letter case. */
Packing packing_of_path(const char *path);

/* The path without that ending. */
Bytes path_without_packing(const char *path);

/* The input itself if it is not compressed. Otherwise what it holds, in memory, under its name. */
Input *input_unpacked(Context *ctx, Input *input);

/* What `write` writes goes to `output`, compressed. With `needs_file`, it is given a file in memory
 * and not a stream. */
typedef bool (*PackedWriter)(Context *ctx, Output *output, const void *job);
bool write_packed(Context *ctx, Output *output, Packing packing, bool needs_file,
                  PackedWriter write, const void *job);

#endif
