#include "ops/formats/io/access.h"

#include <errno.h>
#include <linux/limits.h>
#include <stdbool.h>
#include <string.h>
#include <sys/xattr.h>
#include <unistd.h>

static const char ACL[] = "system.posix_acl_access";

/* True also if there is none to copy. */
static bool copy_attribute(int descriptor, const char *path, const char *name) {
    char value[XATTR_SIZE_MAX];
    ssize_t size = getxattr(path, name, value, sizeof value);
    if (size < 0) return errno == ENODATA || errno == ENOTSUP;
    return fsetxattr(descriptor, name, value, (size_t)size, 0) == 0;
}

/* Leaves out those that vouch for the old contents, which a write in place would also clear. */
static void copy_attributes(int descriptor, const char *path) {
    char names[XATTR_LIST_MAX];
    ssize_t size = listxattr(path, names, sizeof names);
    for (const char *name = names; name - names < size; name += strlen(name) + 1) {
        bool vouches = strcmp(name, "security.capability") == 0 ||
                       strcmp(name, "security.ima") == 0 || strcmp(name, "security.evm") == 0;
        if (!vouches && strcmp(name, ACL) != 0) copy_attribute(descriptor, path, name);
    }
}

void copy_access(int descriptor, const char *path, const struct stat *old) {
    bool same_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                      fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    fremovexattr(descriptor, ACL); /* The one that it inherited from its folder. */
    copy_attributes(descriptor, path);
    mode_t mode = old->st_mode & 0777;
    /* The old group's members now count as others. */
    if (!same_group) mode &= S_IRWXU | (mode & S_IRWXG) >> 3;
    /* With an ACL the group's bits are its mask, and it may have shut some of the others out. */
    bool has_acl = getxattr(path, ACL, NULL, 0) > 0;
    if (has_acl && !(same_group && copy_attribute(descriptor, path, ACL))) mode &= S_IRWXU;
    fchmod(descriptor, mode);
}
