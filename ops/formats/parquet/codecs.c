#include "ops/formats/parquet/codecs.h"

#include "ops/base/memory.h"
#include "ops/base/optional_library.h"
#include "ops/formats/parquet/parquet.h"

static inline bool check_unpacked(Context *ctx, bool is_whole) {
    return is_whole || fail_damaged(ctx, "a page cannot be unpacked");
}

#if HAVE_SNAPPY
#include <snappy-c.h>
#define SNAPPY_FUNCTIONS(X) X(snappy_uncompress) X(snappy_compress) X(snappy_max_compressed_length)
STATIC_LIBRARY(snappy, SNAPPY, SNAPPY_FUNCTIONS)

static bool unpack_snappy(Context *ctx, Bytes packed, char *to, size_t size) {
    size_t filled = size;
    return snappy_load(ctx) &&
           check_unpacked(ctx, snappy.snappy_uncompress(packed.start, (size_t)packed.length, to,
                                                        &filled) == SNAPPY_OK &&
                                   filled == size);
}

const int codec_for_saving = CODEC_SNAPPY;

bool page_pack(Context *ctx, Bytes *page, char **block, int64_t *capacity) {
    if (!snappy_load(ctx)) return false;
    size_t size = snappy.snappy_max_compressed_length((size_t)page->length);
    if (!memory_reserve(ctx, block, capacity, (int64_t)size, 1)) return false;
    snappy.snappy_compress(page->start, (size_t)page->length, *block, &size);
    *page = (Bytes){*block, (int64_t)size};
    return true;
}
#else
#define unpack_snappy(ctx, ...) BUILT_WITHOUT(ctx, SNAPPY)

const int codec_for_saving = CODEC_NONE;

bool page_pack(Context *ctx, Bytes *page, char **block, int64_t *capacity) {
    (void)ctx, (void)page, (void)block, (void)capacity;
    return true;
}
#endif

#if HAVE_ZSTD
#include <zstd.h>
#define ZSTD_FUNCTIONS(X) X(ZSTD_decompress)
STATIC_LIBRARY(zstd, ZSTD, ZSTD_FUNCTIONS)

static bool unpack_zstd(Context *ctx, Bytes packed, char *to, size_t size) {
    return zstd_load(ctx) &&
           check_unpacked(
               ctx, zstd.ZSTD_decompress(to, size, packed.start, (size_t)packed.length) == size);
}
#else
#define unpack_zstd(ctx, ...) BUILT_WITHOUT(ctx, ZSTD)
#endif

#if HAVE_LZ4
#include <lz4.h>
#define LZ4_FUNCTIONS(X) X(LZ4_decompress_safe)
STATIC_LIBRARY(lz4, LZ4, LZ4_FUNCTIONS)

static bool unpack_lz4_block(Bytes packed, char *to, size_t size) {
    return lz4.LZ4_decompress_safe(packed.start, to, (int)packed.length, (int)size) == (int)size;
}

/* Hadoop puts two big-endian sizes before each block. */
static bool unpack_lz4_frames(Cursor frames, char *to, size_t size) {
    while (frames.rest.length > 0) {
        uint32_t plain = __builtin_bswap32((uint32_t)cursor_number(&frames, 4));
        Bytes block = cursor_take(&frames, __builtin_bswap32((uint32_t)cursor_number(&frames, 4)));
        if (frames.is_cut || plain > size || !unpack_lz4_block(block, to, plain)) return false;
        to += plain;
        size -= plain;
    }
    return size == 0;
}

static bool unpack_lz4(Context *ctx, Bytes packed, char *to, size_t size, bool may_have_frames) {
    return lz4_load(ctx) &&
           check_unpacked(
               ctx, (may_have_frames && unpack_lz4_frames((Cursor){.rest = packed}, to, size)) ||
                        unpack_lz4_block(packed, to, size));
}
#else
#define unpack_lz4(ctx, ...) BUILT_WITHOUT(ctx, LZ4)
#endif

#if HAVE_DEFLATE
#include <libdeflate.h>
#define DEFLATE_FUNCTIONS(X)                                                                       \
    X(libdeflate_alloc_decompressor)                                                               \
    X(libdeflate_free_decompressor) X(libdeflate_gzip_decompress_ex) X(libdeflate_crc32)
STATIC_LIBRARY(deflate, DEFLATE, DEFLATE_FUNCTIONS)

/* A page may have several gzip members. */
static bool unpack_gzip(Context *ctx, Bytes packed, char *to, size_t size) {
    if (!deflate_load(ctx)) return false;
    struct libdeflate_decompressor *state = deflate.libdeflate_alloc_decompressor();
    if (!state) return fail_memory(ctx, 0);
    size_t taken, given;
    while (size > 0 &&
           deflate.libdeflate_gzip_decompress_ex(state, packed.start, (size_t)packed.length, to,
                                                 size, &taken, &given) == LIBDEFLATE_SUCCESS) {
        packed = bytes_after(packed, (int64_t)taken);
        to += given;
        size -= given;
    }
    deflate.libdeflate_free_decompressor(state);
    return check_unpacked(ctx, size == 0);
}

bool page_check(Context *ctx, Bytes page, uint32_t crc) {
    return deflate_load(ctx) &&
           (deflate.libdeflate_crc32(0, page.start, (size_t)page.length) == crc ||
            fail_damaged(ctx, "a page does not match its checksum"));
}
#else
#define unpack_gzip(ctx, ...) BUILT_WITHOUT(ctx, DEFLATE)

bool page_check(Context *ctx, Bytes page, uint32_t crc) {
    (void)ctx, (void)page, (void)crc;
    return true;
}
#endif

#if HAVE_BROTLI
#include <brotli/decode.h>
#define BROTLI_FUNCTIONS(X) X(BrotliDecoderDecompress)
STATIC_LIBRARY(brotli, BROTLI, BROTLI_FUNCTIONS)

static bool unpack_brotli(Context *ctx, Bytes packed, char *to, size_t size) {
    size_t filled = size;
    return brotli_load(ctx) &&
           check_unpacked(ctx, brotli.BrotliDecoderDecompress(
                                   (size_t)packed.length, (const uint8_t *)packed.start, &filled,
                                   (uint8_t *)to) == BROTLI_DECODER_RESULT_SUCCESS &&
                                   filled == size);
}
#else
#define unpack_brotli(ctx, ...) BUILT_WITHOUT(ctx, BROTLI)
#endif

bool page_unpack(Context *ctx, int64_t codec, Bytes packed, char *to, int64_t size) {
    if (size == 0) return true;
    (void)packed, (void)to; /* In a build with no library. */
    switch (codec) {
    case CODEC_SNAPPY: return unpack_snappy(ctx, packed, to, (size_t)size);
    case CODEC_ZSTD: return unpack_zstd(ctx, packed, to, (size_t)size);
    case CODEC_LZ4:
    case CODEC_OLD_LZ4: return unpack_lz4(ctx, packed, to, (size_t)size, codec == CODEC_OLD_LZ4);
    case CODEC_GZIP: return unpack_gzip(ctx, packed, to, (size_t)size);
    case CODEC_BROTLI: return unpack_brotli(ctx, packed, to, (size_t)size);
    default:
        return fail(ctx, "it is compressed with %s, which tsr does not read",
                    codec == CODEC_LZO ? "LZO" : "an unknown codec");
    }
}
