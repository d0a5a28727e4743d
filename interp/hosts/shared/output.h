/* Values, errors and notes, as every REPL shows them. */
#ifndef TSR_INTERP_HOSTS_SHARED_OUTPUT_H
#define TSR_INTERP_HOSTS_SHARED_OUTPUT_H

#include "interp/runtime/interp.h"

/* Appends a value as a prompt shows it, fitted to `window`, with no final newline. */
bool format_shown(Interp *interp, Text *out, Value value, bool as_python, const Console *window);

/* Writes that on a line of STREAM_OUT: all that a plain console's `show` has to do. */
bool write_shown(Interp *interp, Value value, bool as_python);

/* A dim line. */
void write_note(Interp *interp, Stream stream, const char *note);

/* These report the interpreter's last error: of a program, with its place, or of the host. They
 * clear the interrupt flag. */
void report_program_error(Interp *interp);
void report_command_error(Interp *interp);

#endif
