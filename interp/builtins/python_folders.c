/* What Python's os module asks of the file system. The rest is in stdlib/python/os/. */
#include "interp/files/request.h"
#include "interp/values/builtin.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

/* The variant is the kind of file that is asked for, or 0 for any. */
static Value run_is_of_kind(const Call *call) {
    const String *path = call->args[0].string;
    struct stat status;
    bool exists = (int64_t)strlen(path->bytes) == path->length && stat(path->bytes, &status) == 0;
    return value_bool(exists &&
                      (!call->variant || (int)(status.st_mode & S_IFMT) == call->variant));
}

static Value run_mkdir(const Call *call) {
    const String *path = call->args[0].string;
    if (!check_path(call->ctx, path)) return FAILED;
    if (mkdir(path->bytes, 0777) == 0) return NONE;
    return fail_value(call->ctx, "cannot make the folder %s: %s", path->bytes, strerror(errno));
}

const Builtin python_folders_builtins[] = {
    {"py.os.path.exists(path: str)", run_is_of_kind, "Whether there is a file or a folder."},
    {"py.os.path.isfile(path: str)", run_is_of_kind, "Whether there is an ordinary file.",
     .variant = S_IFREG},
    {"py.os.path.isdir(path: str)", run_is_of_kind, "Whether there is a folder.",
     .variant = S_IFDIR},
    {"py.os.mkdir(path: str)", run_mkdir, "Makes a folder.", .has_effect = true},
    {0},
};
