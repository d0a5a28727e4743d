#include "ops/native/cache.h"

#include "ops/base/memory.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_users_alone(const struct stat *status) {
    return status->st_uid == geteuid() && !(status->st_mode & (S_IWGRP | S_IWOTH));
}

bool cache_folder(Text *path, bool creates) {
    const char *base = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    bool has_base = base && *base == '/';
    if (!has_base && (!home || *home != '/')) return false;
    const char *const parts[] = {has_base ? base : home, has_base ? "" : "/.cache", "/tsr",
                                 "/compiled"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        text_add(path, parts[i]);
        if (creates && (i > 0 || has_base) && !path->failed) mkdir(path->bytes, S_IRWXU);
    }
    struct stat status;
    bool is_private = !path->failed && lstat(path->bytes, &status) == 0 &&
                      S_ISDIR(status.st_mode) && is_users_alone(&status);
    text_add(path, "/");
    return is_private && !path->failed;
}

bool cache_entry_matches(const char *path, const Text *source) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (file < 0) return false;
    size_t length = (size_t)source->length;
    SCOPED_MEMORY char *end = memory_alloc(NULL, length, 1);
    struct stat status;
    bool matches = end && fstat(file, &status) == 0 && is_users_alone(&status) &&
                   status.st_size > source->length &&
                   pread(file, end, length, status.st_size - source->length) == source->length &&
                   memcmp(end, source->bytes, length) == 0;
    if (matches) futimens(file, NULL);
    close(file);
    return matches;
}

/* One pass removes what is older than the files' mean age, which needs no list of them. */
void cache_trim(const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing) return;
    double count = 0, bytes = 0, times = 0;
    for (int pass = 0; pass < 2; pass++, rewinddir(listing)) {
        if (pass && count < MOST_CACHED_FILES && bytes < MOST_CACHED_BYTES) break;
        for (const struct dirent *entry; (entry = readdir(listing));) {
            struct stat status;
            if (fstatat(dirfd(listing), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
                !S_ISREG(status.st_mode))
                continue;
            if (!pass) {
                count++;
                bytes += (double)status.st_size;
                times += (double)status.st_mtime;
            } else if ((double)status.st_mtime <= times / count) {
                unlinkat(dirfd(listing), entry->d_name, 0);
            }
        }
    }
    closedir(listing);
}
