/* Reading what the user types: with Readline's editing, completion and history on a terminal, and
 * as plain lines with no prompts otherwise. */
#ifndef TSR_INTERP_HOSTS_COMMAND_REPL_LINE_READER_H
#define TSR_INTERP_HOSTS_COMMAND_REPL_LINE_READER_H

#include "interp/runtime/interp.h"

/* If standard input is a pipe that has been read to its end, as after `producer | tsr -i -`, puts
 * the terminal in its place. */
void replace_spent_input(void);

/* Call before reading. Tab completes the names of `interp`. */
void line_reader_open(Interp *interp);

bool line_reader_is_terminal(void);

/* Appends one line, without its line end. */
InputStatus read_line(const char *prompt, Text *line);

/* The console's read_entry. The later lines get a prompt of dots, and the history keeps them all as
 * one. The host is the interpreter. */
InputStatus read_entry(void *host, const char *prompt, Text *entry);

/* The console's read_line, for input(). The host is the interpreter. */
bool read_answer(void *host, const char *prompt, Text *line);

#endif
