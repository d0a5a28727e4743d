#include "interp/runtime/script_file.h"

#include "lang/parse.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool check_size(Context *ctx, const char *name, int64_t bytes) {
    return bytes <= MAX_SOURCE_BYTES || fail(ctx, "cannot run %s: it is larger than 1 GiB", name);
}

static bool fail_to_read(Context *ctx, const char *name) {
    return keep_going(ctx) && fail(ctx, "cannot read %s: %s", name, strerror(errno));
}

bool script_read(Context *ctx, const char *name, int descriptor, Text *text) {
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0) return fail_to_read(ctx, name);
    char chunk[1 << 14];
    for (ssize_t count; (count = read(descriptor, chunk, sizeof chunk)) != 0;) {
        if (count < 0) return fail_to_read(ctx, name);
        text_add_bytes(text, chunk, (size_t)count);
        if (!keep_going(ctx) || !text_check(ctx, text)) return false;
        if (memchr(chunk, '\0', (size_t)count)) break;
        if (!check_size(ctx, name, max_int(status.st_size, text->length))) return false;
    }
    return true;
}
