/* Saving for a program, whose standard output and error are its console's. */
#ifndef TSR_INTERP_RUNTIME_SAVING_H
#define TSR_INTERP_RUNTIME_SAVING_H

#include "interp/runtime/interp.h"
#include "ops/formats/format.h"

/* These two take a path such as /dev/stdout as that stream of the console, so that what they write
 * keeps its place among what `print` does. */
bool save_value(Interp *interp, const char *path, Value value, const FileOptions *options);
bool save_bytes(Interp *interp, const char *path, Bytes bytes, bool appends);

/* A binary format is refused if standard output is a terminal. The error states only the cause. */
bool write_to_console(Interp *interp, Stream stream, const Format *format, const Item *item,
                      const FileOptions *options);

#endif
