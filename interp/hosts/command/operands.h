/* The files and numbers after -e or -i, and the input of a pipe, as top-level names. */
#ifndef TSR_INTERP_HOSTS_COMMAND_OPERANDS_H
#define TSR_INTERP_HOSTS_COMMAND_OPERANDS_H

#include "interp/hosts/command/options.h"
#include "interp/runtime/interp.h"

/* Binds NAME=PATH and NAME=NUMBER, and other paths as x, y and z. "-" is standard input. If there
 * is no path, and the code of -e reads an x that it never assigns, piped input is x. */
bool bind_operands(Interp *interp, const Options *options);

/* Whether the word is NAME=..., and no file has that whole name. */
bool is_binding(const char *word);

#endif
