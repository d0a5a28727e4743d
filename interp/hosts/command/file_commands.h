/* What the command does with data files. Output goes through the interpreter's console. A function
 * that fails leaves the cause in the interpreter's context, for the caller to report. */
#ifndef TSR_INTERP_HOSTS_COMMAND_FILE_COMMANDS_H
#define TSR_INTERP_HOSTS_COMMAND_FILE_COMMANDS_H

#include "interp/hosts/command/options.h"
#include "interp/runtime/interp.h"

/* Whether `tsr PATH` means a listing rather than a script, by its extension or its first bytes. */
bool is_data_file(const char *path);

/* `tsr FILE...`, with or without --stats. "-" is standard input, here and below. */
bool list_files(Interp *interp, const Options *options);

/* `tsr --diff A B`. Sets whether they agree. */
bool diff_files(Interp *interp, const Options *options, bool *agree);

/* Checks the argument of --to, before any code runs. */
bool check_output_format(Context *ctx, const char *format);

/* Writes the value to standard output as --to asks. ERROR_EXIT means that the reader has gone. */
bool write_value_as(Interp *interp, Value value, const Options *options);

#endif
