/* What worker/worker.js calls. All results but numbers and the prompt go through page_send.
 *
 * There are two interpreters, so that a lesson leaves the user's own variables alone. */
#ifndef TSR_INTERP_HOSTS_PLAYGROUND_HOST_H
#define TSR_INTERP_HOSTS_PLAYGROUND_HOST_H

#include "interp/runtime/interp.h"

#define FOR_WORKER __attribute__((used)) /* Which makes Emscripten export it. */

/* ---- host.c ---- */

FOR_WORKER bool host_open(void);

/* Where the page writes to stop the first interpreter, or the second. */
FOR_WORKER volatile sig_atomic_t *host_interrupt_flag(int which);

FOR_WORKER void host_resize(int columns, int rows);
FOR_WORKER const char *host_prompt(void);

/* The blanks that the entry's next line starts with, or -1 if it is whole. */
FOR_WORKER int host_continuation(const char *entry);

/* Sends the word at the end of the text, and then each that could replace it, on a line each. */
FOR_WORKER void host_complete(const char *text);

FOR_WORKER void host_enter(const char *entry);

/* These two end any lesson. */
FOR_WORKER void host_run(const char *name, const char *script);
FOR_WORKER void host_load(const char *path, const char *quoted_path, const char *stem);

/* `choice` is a built-in lesson's key, or a path. `progress` is the text that the page has kept. */
FOR_WORKER void host_learn(const char *choice, const char *progress);

/* Sends a line for each lesson: its key, solved tasks, all tasks and title, between tabs. */
FOR_WORKER void host_list_lessons(const char *progress);

/* ---- dropped.c ---- */

void dropped_load(Interp *interp, const char *path, const char *quoted_path, const char *stem);

/* ---- script.c ---- */

void script_run(Interp *interp, const char *name, const char *script);

/* ---- school.c ---- */

void school_start(Interp *interp, const char *choice, const char *progress);
void school_take(const char *entry);
void school_leave(void);
bool school_is_open(void);
void school_list(Context *ctx, const char *progress);

#endif
