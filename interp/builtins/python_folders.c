/* What Python's os module asks of the file system. The rest is in stdlib/python/os/. */
#include "interp/files/request.h"
#include "interp/print/unicode.h"
#include "interp/values/builtin.h"
#include "ops/formats/io/blame.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

/* Leaves out an entry that is no UTF-8. */
static Value run_environment(const Call *call) {
    Context *ctx = call->ctx;
    SCOPED_VALUE entries = list_new(ctx, 0);
    for (char **entry = environ; *entry && !failed(entries); entry++) {
        Value text = value_checked_string(ctx, *entry, strlen(*entry), "the environment");
        if (!(failed(text) && error_is_local(ctx)) && !list_push(ctx, entries, text)) return FAILED;
    }
    return value_retain(entries);
}

const Builtin python_folders_builtins[] = {
    {"_environment()", run_environment, "Each NAME=value of the process."},
    {"py.os.path.exists(path: str)", run_is_of_kind, "Whether there is a file or a folder."},
    {"py.os.path.isfile(path: str)", run_is_of_kind, "Whether there is an ordinary file.",
     .variant = S_IFREG},
    {"py.os.path.isdir(path: str)", run_is_of_kind, "Whether there is a folder.",
     .variant = S_IFDIR},
    {"py.os.mkdir(path: str)", run_mkdir, "Makes a folder.", .has_effect = true},
    {0},
};
