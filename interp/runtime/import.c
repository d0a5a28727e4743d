/* import("file.tsr"): each file runs once, among top-level names of its own. */
#include "interp/runtime/script_file.h"
#include "interp/runtime/state.h"
#include "interp/values/key.h"
#include "interp/values/sharing.h"
#include "ops/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_to_read(Context *ctx, const char *path) {
    return fail(ctx, "cannot import %s: %s", path, strerror(errno));
}

bool import_read(Context *ctx, const char *path, Text *text) {
    struct stat status;
    if (stat(path, &status) != 0) return fail_to_read(ctx, path);
    if (!S_ISREG(status.st_mode)) return fail(ctx, "cannot import %s: it is not a file", path);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    bool whole = script_read(ctx, path, descriptor, text);
    if (descriptor >= 0) close(descriptor);
    return whole;
}

void path_beside_importer(const Interp *interp, const char *path, Text *out) {
    const char *importer = interp->running ? program_source(interp->running)->name : "";
    const char *slash = strrchr(importer, '/');
    if (slash && path[0] != '/') text_add_bytes(out, importer, (size_t)(slash + 1 - importer));
    text_add(out, path);
}

bool module_set_file(Context *ctx, Module *module, const char *real_path, const char *name,
                     const Text *text) {
    module->text_hash = text ? name_hash(text_string(text), text->length) : 0;
    return !failed(module->path = value_string(ctx, real_path)) &&
           !failed(module->name = value_string(ctx, name));
}

static Module *find_import(const Interp *interp, const char *real_path) {
    for (Module *module = interp->imports; module; module = module->next) {
        if (module->path.kind == VALUE_STRING && !strcmp(module->path.string->bytes, real_path)) {
            return module;
        }
    }
    return NULL;
}

/* A module that fails stays, since its code may still be referred to, but loses its path. */
static Module *run_import(Interp *interp, const char *path, const char *real_path) {
    Context *ctx = &interp->context;
    SCOPED_TEXT source = {0};
    Module *module = import_read(ctx, path, &source) ? memory_zeroed(ctx, 1, sizeof *module) : NULL;
    if (!module) return NULL;
    module->next = interp->imports;
    interp->imports = module;
    bool ran = module_set_file(ctx, module, real_path, path, &source) &&
               !failed(interp_run_in(interp, module, path, text_string(&source),
                                     (size_t)source.length, RUN_SCRIPT));
    module->exports = ran ? module_variables(ctx, module) : FAILED;
    if (failed(module->exports)) {
        value_release(module->path);
        module->path = NONE;
    }
    return failed(module->exports) ? NULL : module;
}

Module *interp_import_module(Interp *interp, const char *path) {
    Context *ctx = &interp->context;
    SCOPED_TEXT located = {0};
    path_beside_importer(interp, path, &located);
    if (!text_check(ctx, &located)) return NULL;
    char real_path[PATH_MAX];
    if (!realpath(located.bytes, real_path)) {
        fail_to_read(ctx, located.bytes);
        if (!strchr(path, '.')) hint(ctx, "import takes the path of a file, such as \"util.tsr\"");
        return NULL;
    }
    Module *known = find_import(interp, real_path);
    if (!known) return run_import(interp, located.bytes, real_path);
    if (known->exports.kind == VALUE_DICT) return known;
    return fail_null(ctx, "%s is still being imported: the imports form a cycle", located.bytes);
}

Value interp_import(Interp *interp, const char *path) {
    const Module *module = interp_import_module(interp, path);
    if (!module) return FAILED;
    Value names = value_retain(module->exports);
    return module->is_python ? value_snapshot(&interp->context, names) : names;
}
