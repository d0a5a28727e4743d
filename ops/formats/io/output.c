/* A draft has no name until it is whole, where the file system allows, so that not even a kill
 * leaves litter. */
#include "ops/formats/io/output.h"

#include "ops/formats/io/blame.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* The length of a path's folder, with its slash. */
static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

/* Sets `result`, which may be `path`, to `name` in the folder of `path`. */
static bool path_beside(char result[PATH_MAX], const char *path, const char *name) {
    char joined[PATH_MAX];
    int kept = name[0] == '/' ? 0 : folder_length(path);
    int length = snprintf(joined, sizeof joined, "%.*s%s", kept, path, name);
    if (length >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(result, joined, (size_t)length + 1);
    return true;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static bool follow_links(char target[PATH_MAX], const char *path) {
    enum { MOST_LINKS = 40 };
    char link[PATH_MAX];
    if (!path_beside(target, "", path)) return false;
    for (int i = 0; i < MOST_LINKS; i++) {
        ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0) return true;
        link[length] = '\0';
        if (!path_beside(target, target, link)) return false;
    }
    errno = ELOOP;
    return false;
}

static int open_folder(const Output *output, int flags) {
    char folder[PATH_MAX];
    return path_beside(folder, output->target, ".") ? open(folder, flags | O_CLOEXEC, 0666) : -1;
}

static bool create_named(Output *output) {
    output->descriptor = open(output->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return output->descriptor >= 0;
}

static bool link_unnamed(Output *output) {
    char handle[64];
    snprintf(handle, sizeof handle, "/proc/self/fd/%d", output->descriptor);
    return linkat(AT_FDCWD, handle, AT_FDCWD, output->temporary, AT_SYMLINK_FOLLOW) == 0;
}

/* Tries temporary names until `claim` gets one. */
static bool name_draft(Output *output, bool (*claim)(Output *)) {
    for (int attempt = 0; attempt < 1000; attempt++) {
        char name[64];
        snprintf(name, sizeof name, ".tsr-%d-%d.tmp", (int)getpid(), attempt);
        if (path_beside(output->temporary, output->target, name) && claim(output)) return true;
        if (errno != EEXIST) break;
    }
    output->temporary[0] = '\0';
    return false;
}

static bool open_draft(Output *output) {
#ifdef O_TMPFILE
    if (access("/proc/self/fd", X_OK) == 0) {
        output->descriptor = open_folder(output, O_TMPFILE | O_WRONLY);
        if (output->descriptor >= 0) return true;
    }
#endif
    return name_draft(output, create_named);
}

/* Only root may give a file away, and some file systems have no modes, so neither is an error. */
static void keep_ownership(int descriptor, const struct stat *old) {
    bool same_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                      fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    fchmod(descriptor, old->st_mode & (same_group ? 0777 : 0707));
}

/* Such a path stands for a stream that is already open, whose file must not be replaced. */
static bool names_descriptor(const char *path) {
    Bytes name = bytes_of(path);
    return bytes_begin(name, BYTES("/dev/std")) || bytes_begin(name, BYTES("/dev/fd/")) ||
           bytes_begin(name, BYTES("/proc/self/fd/"));
}

bool output_create(Context *ctx, Output *output, const char *path) {
    *output = (Output){.descriptor = -1};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && (!S_ISREG(old.st_mode) || names_descriptor(path))) {
        output->descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
        return output->descriptor >= 0 || fail_with_errno(ctx);
    }
    output->is_draft = true;
    if (exists && access(path, W_OK) != 0) return fail_with_errno(ctx);
    if (!follow_links(output->target, path) || !open_draft(output)) {
        return errno == ENOENT ? fail(ctx, "its folder does not exist") : fail_with_errno(ctx);
    }
    if (exists) keep_ownership(output->descriptor, &old);
    return true;
}

/* Makes the renaming itself last. The file is in place by now, so a failure is not reported. */
static void sync_folder(const Output *output) {
    int folder = open_folder(output, O_RDONLY | O_DIRECTORY);
    if (folder < 0) return;
    fsync(folder);
    close(folder);
}

static bool publish(Context *ctx, Output *output) {
    if (fsync(output->descriptor) != 0 && errno != EINVAL) return fail_with_errno(ctx);
    if (!keep_going(ctx)) return false;
    if (!output->temporary[0] && !name_draft(output, link_unnamed)) return fail_with_errno(ctx);
    if (rename(output->temporary, output->target) != 0) return fail_with_errno(ctx);
    sync_folder(output);
    return true;
}

bool output_finish(Context *ctx, Output *output, bool is_whole) {
    bool saved = is_whole && (!output->is_draft || publish(ctx, output));
    if (!saved && output->temporary[0]) unlink(output->temporary);
    close(output->descriptor);
    return saved;
}

static bool write_file(Context *ctx, int descriptor, Bytes bytes) {
    enum { PIECE = 8 << 20 };
    while (bytes.length > 0) {
        if (!keep_going(ctx)) return false;
        ssize_t count = write(descriptor, bytes.start, (size_t)min_int(bytes.length, PIECE));
        if (count < 0 && errno == EFAULT)
            return fail(ctx, "a mapped file has shrunk since loading");
        if (count < 0 && errno != EINTR) return fail_with_errno(ctx);
        bytes = bytes_after(bytes, max_int(count, 0));
    }
    return true;
}

bool output_write(Context *ctx, Output *output, Bytes bytes) {
    if (!output->send) return write_file(ctx, output->descriptor, bytes);
    return keep_going(ctx) && output->send(ctx, output->host, bytes);
}

bool output_drain(Context *ctx, Output *output, Text *text) {
    bool written = text_check(ctx, text) && output_write(ctx, output, bytes_of_text(text));
    text->length = 0;
    if (text->bytes) text->bytes[0] = '\0';
    return written;
}
