/* libzip, loaded on first use. After load_libzip, zip_open is libzip.open, and so on. */
#ifndef TSR_OPS_FORMATS_ZIP_ZIP_LIBRARY_H
#define TSR_OPS_FORMATS_ZIP_ZIP_LIBRARY_H

#include "ops/base/context.h"

#include <zip.h>

// clang-format off
#define LIBZIP_FUNCTIONS(X) \
    X(close) X(discard) X(error_fini) X(error_strerror) \
    X(fclose) X(file_add) X(file_get_error) X(fopen_index) \
    X(fread) X(get_error) X(get_num_entries) X(open_from_source) \
    X(set_file_compression) X(source_free) X(source_function_create) X(source_seek_compute_offset) \
    X(stat_index) X(name_locate)
// clang-format on

typedef struct {
#define DECLARE(name) __typeof__(zip_##name) *name;
    LIBZIP_FUNCTIONS(DECLARE)
#undef DECLARE
} Libzip;

extern Libzip libzip;

bool load_libzip(Context *ctx);

/* Records libzip's error as the cause. Returns false. */
bool fail_with_zip_error(Context *ctx, zip_error_t *error);

/* Opens the archive that a source function stands for. */
zip_t *open_zip_through(Context *ctx, zip_source_callback source, void *state, int flags);

/* A source's answer to ZIP_SOURCE_ERROR. */
zip_int64_t report_zip_error(void *data, int code);

#endif
