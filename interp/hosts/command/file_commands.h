/* What the command does with data files. Output goes through the interpreter's console. A function
 * that fails leaves the cause in the interpreter's context, for the caller to report. */
#ifndef TSR_INTERP_HOSTS_COMMAND_FILE_COMMANDS_H
#define TSR_INTERP_HOSTS_COMMAND_FILE_COMMANDS_H

#include "interp/runtime/interp.h"

/* Whether `tsr PATH` means a listing rather than a script, by its extension or its first bytes. */
bool is_data_file(const char *path);

/* `tsr FILE...`, with or without --stats. "-" is standard input, here and below. `format` is that
 * of --to, or NULL for a table. */
bool list_files(Interp *interp, int count, char *const *paths, bool with_statistics,
                const char *format);

/* `tsr --diff A B`. Sets whether they agree. */
bool diff_files(Interp *interp, const char *a, const char *b, double rtol, double atol,
                const char *format, bool *agree);

/* Loads the arguments after -e or -i into top-level names: NAME=PATH, or else x, y and z. */
bool bind_files(Interp *interp, int count, char *const *arguments);

/* Checks the argument of --to, before any code runs. */
bool check_output_format(Context *ctx, const char *format);

/* Writes the value to standard output as --to asks. ERROR_EXIT means that the reader has gone. */
bool write_value_as(Interp *interp, Value value, const char *format);

#endif
