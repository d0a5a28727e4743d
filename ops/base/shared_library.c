#include "ops/base/shared_library.h"

#include "ops/base/lock.h"
#include "ops/base/optional_library.h"

#include <dlfcn.h>
#include <string.h>

bool shared_library_load(Context *ctx, const char *file, const char *package,
                         const SharedSymbol *symbols, size_t count) {
    static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;
    SCOPED_LOCK(&loading);
    void *last;
    memcpy(&last, symbols[count - 1].pointer, sizeof last);
    if (last) return true;
    void *library = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
    if (!library) {
        fail(ctx, "cannot load %s: %s", file, dlerror());
        return hint(ctx, "install the package %s", package);
    }
    for (size_t i = 0; i < count; i++) {
        void *address = dlsym(library, symbols[i].name);
        if (!address) return fail(ctx, "%s has no function %s", file, symbols[i].name);
        memcpy(symbols[i].pointer, &address, sizeof address);
    }
    return true;
}

void *fail_built_without(Context *ctx, const char *title, const char *package) {
    fail(ctx, "this tsr was built without %s", title);
    hint(ctx, "install the package %s, then configure and build tsr again", package);
    return NULL;
}
