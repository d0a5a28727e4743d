/* A draft has no name until it is whole, where the file system allows, so that not even a kill
 * leaves litter. */
#include "ops/formats/io/output.h"

#include "ops/formats/io/access.h"
#include "ops/formats/io/blame.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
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

static int descriptor_spelled(const char *path) {
    static const char *const streams[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    for (int i = 0; i < (int)COUNT_OF(streams); i++) {
        if (strcmp(path, streams[i]) == 0) return i;
    }
    Bytes folder = {path, folder_length(path)};
    if (!bytes_are(folder, "/dev/fd/") && !bytes_are(folder, "/proc/self/fd/")) return -1;
    char *end;
    long number = strtol(bytes_end(folder), &end, 10);
    return *end || end == bytes_end(folder) || number < 0 || number > INT_MAX ? -1 : (int)number;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet, and stops at the
 * name of a descriptor. */
static bool follow_links(char target[PATH_MAX], const char *path) {
    enum { MOST_LINKS = 40 };
    char link[PATH_MAX];
    if (!path_beside(target, "", path)) return false;
    for (int i = 0; i < MOST_LINKS; i++) {
        ssize_t length =
            descriptor_spelled(target) >= 0 ? -1 : readlink(target, link, sizeof link - 1);
        if (length < 0) return true;
        link[length] = '\0';
        if (!path_beside(target, target, link)) return false;
    }
    errno = ELOOP;
    return false;
}

int descriptor_of_path(const char *path) {
    char target[PATH_MAX];
    return follow_links(target, path) ? descriptor_spelled(target) : -1;
}

static int open_folder(const Output *output, int flags) {
    char folder[PATH_MAX];
    return path_beside(folder, output->target, ".") ? open(folder, flags | O_CLOEXEC, output->mode)
                                                    : -1;
}

static bool create_named(Output *output) {
    output->descriptor =
        open(output->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, output->mode);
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

static bool blame_folder(Context *ctx, const char *path) {
    if (errno == ENOENT) return fail(ctx, "its folder does not exist");
    if (errno != EACCES && errno != EROFS) return fail_with_errno(ctx);
    int length = folder_length(path);
    fail_with_errno(ctx);
    return length > 0 ? blame(ctx, "the folder %.*s cannot be written to", length, path)
                      : blame(ctx, "the current folder cannot be written to");
}

/* A stream that is already open shares its position with those who opened it. */
static int open_in_place(const char *path, int flags) {
    int descriptor = descriptor_of_path(path);
    return descriptor >= 0 ? fcntl(descriptor, F_DUPFD_CLOEXEC, 0)
                           : open(path, O_WRONLY | O_APPEND | O_CLOEXEC | flags, 0666);
}

bool output_create(Context *ctx, Output *output, const char *path) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    *output = (Output){.descriptor = -1, .mode = exists ? 0600 : 0666};
    if ((exists && !S_ISREG(old.st_mode)) || descriptor_of_path(path) >= 0) {
        output->descriptor = open_in_place(path, 0);
        if (output->descriptor < 0) return fail_with_errno(ctx);
        output->is_terminal = isatty(output->descriptor);
        return true;
    }
    output->is_draft = true;
    if ((exists && access(path, W_OK) != 0) || !follow_links(output->target, path))
        return fail_with_errno(ctx);
    if (!open_draft(output)) return blame_folder(ctx, output->target);
    if (exists) copy_access(output->descriptor, output->target, &old);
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

bool output_append(Context *ctx, const char *path, Bytes bytes) {
    int descriptor = open_in_place(path, O_CREAT);
    if (descriptor < 0)
        return access(path, F_OK) == 0 ? fail_with_errno(ctx) : blame_folder(ctx, path);
    struct stat old;
    bool is_file = fstat(descriptor, &old) == 0 && S_ISREG(old.st_mode);
    bool written = write_file(ctx, descriptor, bytes);
    if (!written && is_file && ftruncate(descriptor, old.st_size) != 0)
        hint(ctx, "a part of it was added");
    close(descriptor);
    return written;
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
