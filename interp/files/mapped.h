/* Values whose elements lie in a mapped file. */
#ifndef TSR_INTERP_FILES_MAPPED_H
#define TSR_INTERP_FILES_MAPPED_H

#include "interp/values/value.h"

/* An equal value that no change to a file can reach: mapped tensors are copied, and members that
 * wait in a dict are read. Any other part is shared. Consumes the value. */
Value value_free_of_files(Context *ctx, Value value);

/* Whether the value is a tensor or batch whose file has shrunk, so that reading it may fault. */
bool value_has_lost_its_file(Value value);

#endif
