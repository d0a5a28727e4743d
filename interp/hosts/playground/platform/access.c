/* A page's files have one user, and no attributes. */
#include "ops/formats/io/access.h"

void copy_access(int descriptor, const char *path, const struct stat *old) {
    (void)path;
    fchmod(descriptor, old->st_mode & 0777);
}
