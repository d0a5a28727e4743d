/* The compression of pages, through libraries that are loaded on first use. Any thread may call
 * these, with a context of its own. */
#ifndef TSR_OPS_FORMATS_PARQUET_CODECS_H
#define TSR_OPS_FORMATS_PARQUET_CODECS_H

#include "ops/base/bytes.h"

/* Fills exactly `size` bytes. Both sizes are below 2 GiB. */
bool page_unpack(Context *ctx, int64_t codec, Bytes packed, char *to, int64_t size);

/* A build without libdeflate checks nothing. */
bool page_check(Context *ctx, Bytes page, uint32_t crc);

/* Snappy, which every reader knows, or none in a build without it. */
extern const int codec_for_saving;

/* Gives the page in that codec: itself, or a growing block that the caller frees. */
bool page_pack(Context *ctx, Bytes *page, char **block, int64_t *capacity);

#endif
