/* What the lessons put on the screen. False means no memory, Ctrl-C, or that the reader has gone.
 */
#ifndef TSR_INTERP_HOSTS_SHARED_LESSONS_DISPLAY_H
#define TSR_INTERP_HOSTS_SHARED_LESSONS_DISPLAY_H

#include "interp/runtime/interp.h"

/* A paragraph, wrapped to the window. `style` may be NULL. */
bool say(Interp *interp, const char *style, const char *format, ...) PRINTF_LIKE(3);

/* Code after a prompt, with dots before its later lines. */
bool display_code(Interp *interp, const char *prompt, const char *code);

/* Each variable of a dict, as `name = value`. */
bool display_variables(Interp *interp, Value variables);

/* Two values in columns. */
bool display_beside(Interp *interp, Value yours, Value wanted);

#endif
