#include "interp/hosts/jupyter/kernel.h"
#include "interp/hosts/jupyter/transport.h"
#include "ops/formats/io/output.h"
#include "ops/formats/io/paths.h"
#include "ops/formats/json/json.h"

#include <errno.h>
#include <stdlib.h>

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

/* Where Jupyter looks for the user's own kernels. */
static bool add_spec_path(Context *ctx, Text *path) {
    if (setting("JUPYTER_DATA_DIR")) {
        text_add(path, setting("JUPYTER_DATA_DIR"));
    } else if (setting("XDG_DATA_HOME")) {
        text_printf(path, "%s/jupyter", setting("XDG_DATA_HOME"));
    } else if (setting("HOME")) {
        text_printf(path, "%s/.local/share/jupyter", setting("HOME"));
    } else {
        return fail(ctx, "neither HOME nor JUPYTER_DATA_DIR is set");
    }
    text_add(path, "/kernels/tsr/kernel.json");
    return text_check(ctx, path);
}

static bool add_spec(Context *ctx, Text *spec) {
    char program[PATH_MAX];
    if (!realpath("/proc/self/exe", program))
        return fail(ctx, "cannot find this program's path: %s", strerror(errno));
    text_add(spec, "{\n  \"argv\": [");
    json_add_string(spec, bytes_of(program));
    text_add(spec, ", \"--kernel\", \"{connection_file}\"],\n"
                   "  \"display_name\": \"tsr\",\n  \"language\": \"tsr\",\n"
                   "  \"interrupt_mode\": \"message\"\n}\n");
    return true;
}

static bool write_spec(Context *ctx, Text *path) {
    SCOPED_TEXT spec = {0};
    Output output = {0};
    if (!add_spec(ctx, &spec)) return false;
    bool ok = (make_parent_folders(path->bytes, 0777) || fail(ctx, "%s", strerror(errno))) &&
              output_create(ctx, &output, path->bytes) &&
              output_finish(ctx, &output, output_drain(ctx, &output, &spec));
    return ok || fail(ctx, "cannot write %s: %s", path->bytes, ctx->error.message);
}

bool kernel_install(Interp *interp) {
    Context *ctx = interp_context(interp);
    SCOPED_TEXT path = {0};
    SCOPED_TEXT note = {0};
    /* A missing library is easier to understand here than from a kernel that dies. */
    if (!transport_load(ctx) || !add_spec_path(ctx, &path) || !write_spec(ctx, &path)) return false;
    text_printf(&note, "Jupyter now has the kernel tsr: %s\n", path.bytes);
    return interp_write(interp, STREAM_OUT, &note);
}
