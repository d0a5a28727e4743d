/* The debugger, the profile, the test runner and reloading, for built-ins and hosts. They reach the
 * user through the interpreter's Console alone. */
#ifndef TSR_INTERP_DEBUG_TOOLS_TOOLS_H
#define TSR_INTERP_DEBUG_TOOLS_TOOLS_H

#include "interp/runtime/interp.h"

/* ---- debugger.c ---- */

/* These open the debugger's prompt: in the running call, or in those that the last error ended. */
bool debug_running_calls(Interp *interp);
bool debug_failed_calls(Interp *interp);

/* For a host that opens a prompt after a script: keeps the calls that an error ends. */
void expect_prompt(Interp *interp);

/* ---- reload.c ---- */

/* Lets `reload` run a script again, if memory allows. `text` is what ran, or NULL if it failed. */
void remember_script(Interp *interp, const char *path, const Text *text);

/* Runs a file again, given its path or what `import` gave for it, and gives the same anew. */
Value reload_file(Interp *interp, Value subject);

/* Does so for every file that has changed, and says which. */
bool reload_changed_files(Interp *interp, bool says_if_none);

/* ---- profile.c ---- */

/* Between these, each line's time and memory are counted. The second writes them to STREAM_ERROR.
 */
bool profile_start(Interp *interp);
bool profile_finish(Interp *interp);

/* ---- tests.c ---- */

/* Runs each function named test_... in the files, reports each failure, and counts. False if that
 * could not be done. */
bool run_test_files(Interp *interp, int count, char *const *paths, bool *all_pass);

#endif
