/* A page can load none of the system's libraries. */
#include "ops/base/optional_library.h"
#include "ops/base/text.h"

#include <string.h>

void *fail_built_without(Context *ctx, const char *title, const char *package) {
    (void)package;
    fail(ctx, "this needs %s, which tsr lacks in the browser", title);
    hint(ctx, "it works in tsr installed on a computer");
    return NULL;
}

bool shared_library_load(Context *ctx, const char *file, const char *package,
                         const SharedSymbol *symbols, size_t count) {
    (void)symbols, (void)count;
    SCOPED_TEXT title = {0};
    text_add_bytes(&title, file, (int64_t)strcspn(file, "-."));
    return fail_built_without(ctx, text_string(&title), package);
}
