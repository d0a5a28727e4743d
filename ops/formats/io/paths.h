/* Finding files by a pattern, and making folders. */
#ifndef TSR_OPS_FORMATS_IO_PATHS_H
#define TSR_OPS_FORMATS_IO_PATHS_H

#include "ops/base/context.h"

typedef bool (*PathVisitor)(Context *ctx, void *job, const char *path);

/* Visits each path that matches a shell's pattern, in any order, until a visit fails. A part of two
 * stars stands for any number of folders that are neither hidden nor links. */
bool for_each_path(Context *ctx, const char *pattern, PathVisitor visit, void *job);

/* Makes each folder on the way to a file. Leaves the path as it was, and a failure in errno. */
bool make_parent_folders(char *path, int mode);

#endif
