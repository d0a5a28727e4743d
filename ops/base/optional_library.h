/* Libraries that a build or a machine may lack. TSR_OPTIONAL([PNG], ...) in configure.ac defines
 * HAVE_PNG as 0 or 1, and the code that needs the library takes this form:
 *
 *     #if HAVE_PNG
 *     #include <png.h>
 *     #define FUNCTIONS(X) X(png_read_info) X(png_read_image)
 *     STATIC_LIBRARY(libpng, PNG, FUNCTIONS)
 *     ... if (libpng_load(ctx)) libpng.png_read_info(...) ...
 *     #else
 *     ... return BUILT_WITHOUT(ctx, PNG); ...
 *     #endif
 *
 * Either failure names the Debian package. */
#ifndef TSR_OPS_BASE_OPTIONAL_LIBRARY_H
#define TSR_OPS_BASE_OPTIONAL_LIBRARY_H

#include "generated/libraries.h"
#include "ops/base/shared_library.h"

/* For a library that one file uses. */
#define STATIC_LIBRARY(name, ID, FUNCTIONS)                                                        \
    static struct { FUNCTIONS(LIBRARY_POINTER) } name;                                             \
    static LIBRARY_LOADER(name, ID, FUNCTIONS)

/* For one that several use: the first goes in their header, and the second in one of them. */
#define DECLARE_LIBRARY(name, FUNCTIONS)                                                           \
    extern struct name##_functions { FUNCTIONS(LIBRARY_POINTER) } name;                            \
    bool name##_load(Context *ctx);

#define DEFINE_LIBRARY(name, ID, FUNCTIONS)                                                        \
    struct name##_functions name;                                                                  \
    LIBRARY_LOADER(name, ID, FUNCTIONS)

/* Records the error, and gives NULL. */
#define BUILT_WITHOUT(ctx, ID) fail_built_without(ctx, ID##_TITLE, ID##_PACKAGE)

void *fail_built_without(Context *ctx, const char *title, const char *package);

/* ---- Internals. A variable of the library may be listed as a function is. ---- */

#define LIBRARY_POINTER(function) __typeof__(function) *(function);
#define LIBRARY_STRING(function) #function /* Apart, since a header may rename by a macro. */
#define LIBRARY_SYMBOL(function) {LIBRARY_STRING(function), &table->function},

#define LIBRARY_LOADER(name, ID, FUNCTIONS)                                                        \
    bool name##_load(Context *ctx) {                                                               \
        static _Atomic bool is_loaded;                                                             \
        if (is_loaded) return true;                                                                \
        __typeof__(name) *table = &(name);                                                         \
        const SharedSymbol symbols[] = {FUNCTIONS(LIBRARY_SYMBOL)};                                \
        is_loaded = shared_library_load(ctx, ID##_FILE, ID##_PACKAGE, symbols, COUNT_OF(symbols)); \
        return is_loaded;                                                                          \
    }

#endif
