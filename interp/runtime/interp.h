/* The interpreter, as a host sees it. All state, output and interrupts go through this object. */
#ifndef TSR_INTERP_RUNTIME_INTERP_H
#define TSR_INTERP_RUNTIME_INTERP_H

#include "interp/print/console.h"

typedef enum {
    RUN_SCRIPT,     /* Gives None. A value that is neither kept nor printed is an error. */
    RUN_FOR_VALUE,  /* The same, but gives the value of the last statement. */
    RUN_INTERACTIVE /* Shows the value of each top-level expression, and keeps it in `_`. */
} RunMode;

/* NULL if memory runs out. */
Interp *interp_new(Console console);
void interp_free(Interp *interp);

/* Holds the error, the thread settings and the interrupt flag. The host clears that flag. */
Context *interp_context(Interp *interp);
Console *interp_console(Interp *interp);

/* Parses and runs a program among the top-level names. Errors show `name`, and `import` is relative
 * to it. May be called from a built-in. */
Value interp_run(Interp *interp, const char *name, const char *text, size_t length, RunMode mode);

/* Whether more lines could finish the text, which so far does not parse. */
bool interp_is_incomplete(const char *text, size_t length);

/* Whether top-level code is now Python's. */
bool interp_is_in_python(const Interp *interp);

/* Runs `work` on the interpreter's large stack, for a host that walks deeply nested values. */
bool interp_on_own_stack(Interp *interp, void (*work)(void *job), void *job);

/* The last error in full: place, cause, source line, shapes, hint and trace. Ends in a newline. */
void interp_describe_error(Interp *interp, Text *out);

/* The locals of the innermost user function that the last error passed through: a dict, borrowed,
 * or None. They are kept only in RUN_INTERACTIVE. */
Value interp_failed_locals(const Interp *interp);

/* Ends the program: returns FAILED with ERROR_EXIT, which `try` does not catch. */
Value interp_exit(Interp *interp, int status);
int interp_exit_status(const Interp *interp);

/* The user's top-level names. interp_get borrows, and gives VALUE_UNBOUND for an unknown name.
 * interp_set consumes the value. interp_variables gives a dict. */
Value interp_get(Interp *interp, const char *name);
bool interp_set(Interp *interp, const char *name, Value value);
Value interp_variables(Interp *interp);

/* Unbinds them all, and makes top-level code tsr's again. */
void interp_forget(Interp *interp);

/* Sets Python's sys.argv: a list of the script's path and its arguments, which it consumes. */
void interp_set_arguments(Interp *interp, Value words);

/* Writes through the console, after checking the text for failure. */
bool interp_write(Interp *interp, Stream stream, const Text *text);

#endif
