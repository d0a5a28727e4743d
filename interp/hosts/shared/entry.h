/* One entry of a REPL, whichever host took it. All of shared/ reaches its user through the
 * interpreter's Console alone.
 *
 * To read an entry, take lines for as long as interp_is_incomplete says so, and indent each as
 * openings.h says. candidates.h completes words, and output.h shows values and errors. */
#ifndef TSR_INTERP_HOSTS_SHARED_ENTRY_H
#define TSR_INTERP_HOSTS_SHARED_ENTRY_H

#include "interp/runtime/interp.h"

typedef enum {
    ENTRY_RAN,
    ENTRY_FAILED, /* The error has been reported, and is still in the context. */
    ENTRY_EXITED  /* It called exit; see interp_exit_status. */
} EntryOutcome;

/* "tsr> ", or ">>> " once code is Python's. */
const char *entry_prompt(const Interp *interp);

/* Appends the entry as code. That changes only what no script takes: ?f, f?, a bare exit, quit,
 * help, debug or reload, and a pasted transcript. */
void entry_expand(Interp *interp, Text *code, const char *entry);

typedef enum { ENTRY_COMPLETE, ENTRY_INCOMPLETE, ENTRY_INVALID } EntryForm;

/* For a host that asks before it sends an entry. */
EntryForm entry_form(Interp *interp, const char *entry);

/* Expands and runs an entry among the top-level names, shows its values, and reports any error. */
EntryOutcome entry_run(Interp *interp, const char *entry);

/* After the report of an error that came out of a call: sets `_locals`, and says how to look. */
void offer_failed_calls(Interp *interp);

#endif
