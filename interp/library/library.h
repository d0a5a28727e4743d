/* Everything that has a name before the user gives one: built-ins, elementwise operations, stdlib/
 * functions, modules and constants. */
#ifndef TSR_INTERP_LIBRARY_LIBRARY_H
#define TSR_INTERP_LIBRARY_LIBRARY_H

#include "interp/values/value.h"

/* The value of a library name such as "sum", "pi", "linalg" or "linalg.inv", borrowed. It is
 * VALUE_UNBOUND if there is none, and FAILED if making it failed. */
Value library_find(Interp *interp, const char *name);

/* Every public name, aliases and "linalg.inv" included, as a list of strings. */
Value library_names(Interp *interp);

/* The public functions under their main names, topic by topic, as a list of strings. */
Value library_function_names(Interp *interp);

/* What there is to say about any function, the user's too, as a dict of strings: name, signature
 * (without types), topic, help, example, gives and aliases, each perhaps empty; and `parameters`, a
 * list of the names that a keyword argument can have. */
Value function_manual(Interp *interp, Value function);

#endif
