#include "ops/formats/zip/zip_library.h"

#include "ops/base/shared_library.h"

#include <ctype.h>
#include <string.h>

Libzip libzip;

bool load_libzip(Context *ctx) {
#define SYMBOL(name) {"zip_" #name, &libzip.name},
    static const SharedSymbol symbols[] = {LIBZIP_FUNCTIONS(SYMBOL)};
    /* Debian numbered the same interface 4 before it took the maker's 5. */
    static const char *const files[] = {"libzip.so.5", "libzip.so.4"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (shared_library_load(ctx, files[i], "libzip-dev", symbols, COUNT_OF(symbols)))
            return true;
    }
    return false;
}

bool fail_with_zip_error(Context *ctx, zip_error_t *error) {
    switch (error->zip_err) {
    case ZIP_ER_MEMORY: return fail_memory(ctx, 0);
    case ZIP_ER_NOZIP:
        return fail(ctx, "it is cut short, or is not the zip archive that it should be");
    case ZIP_ER_CRC: return fail(ctx, "its data is damaged: the checksum does not match");
    case ZIP_ER_NOPASSWD: return fail(ctx, "it is encrypted");
    default: break;
    }
    const char *cause = libzip.error_strerror(error);
    return fail(ctx, "the archive is damaged: %c%s", tolower((unsigned char)cause[0]), cause + 1);
}

zip_t *open_zip_through(Context *ctx, zip_source_callback source, void *state, int flags) {
    if (!load_libzip(ctx)) return NULL;
    zip_error_t error = {0};
    zip_source_t *file = libzip.source_function_create(source, state, &error);
    zip_t *archive = file ? libzip.open_from_source(file, flags, &error) : NULL;
    if (!archive) {
        libzip.source_free(file);
        fail_with_zip_error(ctx, &error);
    }
    libzip.error_fini(&error);
    return archive;
}

zip_int64_t report_zip_error(void *data, int code) {
    int codes[] = {code, 0};
    memcpy(data, codes, sizeof codes);
    return sizeof codes;
}
