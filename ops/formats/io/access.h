/* Who may use a file, carried over to the file that replaces it. */
#ifndef TSR_OPS_FORMATS_IO_ACCESS_H
#define TSR_OPS_FORMATS_IO_ACCESS_H

#include <sys/stat.h>

/* Gives the open file the owner, group, mode, ACL and extended attributes of the one at `path`,
 * whose status is `old`. Only root may give a file away, and some file systems have none of these,
 * so nothing here is an error. Where something cannot be kept, access narrows and never widens. */
void copy_access(int descriptor, const char *path, const struct stat *old);

#endif
