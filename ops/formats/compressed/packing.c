#include "ops/formats/compressed/archive_library.h"

static const struct {
    const char *name, *extension, *mark;
} packings[] = {[PACKING_GZIP] = {"gzip", ".gz", "\x1f\x8b\x08"},
                [PACKING_ZSTD] = {"zstd", ".zst", "\x28\xb5\x2f\xfd"},
                [PACKING_XZ] = {"xz", ".xz", "\xfd\x37zXZ"},
                [PACKING_BZIP2] = {"bzip2", ".bz2", "BZh"}};

enum { SHORTEST_BZIP2 = 14 };

/* Its mark is text, so that of its first block, or of its end, must follow. */
static bool has_bzip2_block(Bytes start) {
    if (start.length < SHORTEST_BZIP2) return false;
    Bytes block = bytes_after(start, 4);
    return bytes_begin(block, BYTES("1AY&SY")) || bytes_begin(block, BYTES("\x17rE8P\x90"));
}

Packing packing_of_content(Bytes start) {
    /* pzstd starts with a frame that is to be skipped. */
    if (bytes_begin(start, BYTES("P*M\x18\4\0\0\0"))) return PACKING_ZSTD;
    for (Packing packing = PACKING_GZIP; packing < COUNT_OF(packings); packing++) {
        if (!bytes_begin(start, bytes_of(packings[packing].mark))) continue;
        if (packing != PACKING_BZIP2 || has_bzip2_block(start)) return packing;
    }
    return PACKING_NONE;
}

Packing packing_of_path(const char *path) {
    for (Packing packing = PACKING_GZIP; packing < COUNT_OF(packings); packing++) {
        if (bytes_have_suffix(bytes_of(path), packings[packing].extension)) return packing;
    }
    return PACKING_NONE;
}

Bytes path_without_packing(const char *path) {
    return packing_of_path(path) ? bytes_between(path, strrchr(path, '.')) : bytes_of(path);
}

const char *packing_name(Packing packing) {
    return packings[packing].name;
}

bool is_only_a_mark(Bytes file, Packing packing) {
    Bytes mark = bytes_of(packings[packing].mark);
    return bytes_begin(mark, file) || (bytes_begin(file, mark) && file.length < SHORTEST_BZIP2);
}

#if HAVE_ARCHIVE
DEFINE_LIBRARY(libarchive, ARCHIVE, ARCHIVE_FUNCTIONS)

int packing_filter(Packing packing) {
    static const int filters[] = {[PACKING_GZIP] = ARCHIVE_FILTER_GZIP,
                                  [PACKING_ZSTD] = ARCHIVE_FILTER_ZSTD,
                                  [PACKING_XZ] = ARCHIVE_FILTER_XZ,
                                  [PACKING_BZIP2] = ARCHIVE_FILTER_BZIP2};
    return filters[packing];
}
#endif
