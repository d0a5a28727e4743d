/* What the files of this folder share: the probes, and the calls that can be looked into. */
#ifndef TSR_INTERP_DEBUG_DEBUGGING_H
#define TSR_INTERP_DEBUG_DEBUGGING_H

#include "interp/debug/debug.h"
#include "interp/values/object.h"

/* What a statement has taken, apart from the statements that ran within it. */
typedef struct {
    int64_t runs, laps; /* A lap ends as any statement starts or ends. */
    double seconds, allocated, peak_rise;
} Cost;

typedef struct Statement {
    Probe probe;
    Node *node;
    const Ast *ast; /* NULL for a body that is a block: that only marks its call. */
    Cost cost;
    struct Statement *next;
} Statement;

/* One of the user's programs. It lives in that program's memory. */
typedef struct Listed {
    Program *program; /* Owned, until nothing else holds it. */
    Statement *statements;
    bool is_probed, has_breakpoint;
    struct Listed *next;
} Listed;

/* A running top level, or a call that a probe has seen. These are on the C stack. */
typedef struct Running {
    Frame *frame;
    const Ast *statement; /* The innermost that is running, or NULL. */
    bool stops;           /* The debugger is to stop at its next statement. */
    uint32_t stops_from;  /* Only at one that starts at this offset or later. */
    bool announces;       /* And to show what it returns. */
    struct Running *caller;
} Running;

/* A call or a top level as the debugger shows it, whether it is running or has failed. */
typedef struct {
    Program *program;
    Module *module;
    const Prototype *function; /* NULL for a top level. */
    Value *slots;
    uint32_t place; /* An offset in the source. */
    Running *running;
} Level;

/* Innermost first. Those of failed calls own their programs and slots. */
typedef struct {
    Level *levels;
    int64_t count, capacity;
} Levels;

/* The tools lie above the evaluator, so the probes know them only as these.
 * False from a stepper ends the program. */
typedef struct {
    bool (*stop)(Interp *interp); /* Before the innermost running statement. */
    bool (*announce)(const Frame *frame,
                     Value outcome); /* After a call that was stepped through. */
} Stepper;

typedef struct Meter {
    /* Settles with the statement that has been paying, and gives it. `next` pays from now on. */
    Cost *(*charge)(struct Meter *self, Cost *next);
} Meter;

typedef struct Debugging {
    Object object;
    Listed *programs;
    Running *innermost;
    bool may_stop; /* A live program has a breakpoint. */
    bool stops_anywhere;
    int64_t stop_count;
    int last_step;          /* The command that led to this stop. */
    const Level *prompt;    /* The level that the debugger's prompt is at, while it is open. */
    const Stepper *stepper; /* Set at the first stop. */
    Meter *meter;           /* While a profile is taken. */
    Levels failed;
    uint32_t failed_serial; /* Of the error that they belong to. */
    Value failed_locals;
} Debugging;

/* ---- probes.c ---- */

/* The first gives NULL before any of the user's code has run, and the second on failure. */
Debugging *debugging_of(const Interp *interp);
Debugging *debugging_made(Interp *interp);

/* ---- failed_calls.c ---- */

Level level_of(const Frame *frame, uint32_t place);
void forget_failed_calls(Debugging *debugging);

/* After a program that ran well: does so if they are of an error that it caught, or if nothing
 * holds `_locals` any more. `serial_before` is the `failed_serial` that it started with. */
void forget_unwanted_calls(Debugging *debugging, uint32_t serial_before);

/* ---- variables.c ---- */

/* A call's bound variables, as a dict. */
Value level_variables(Context *ctx, const Level *level);

/* Runs an entry among the variables of a level, which it may change. */
Value level_run(Interp *interp, const Level *level, const char *entry);

#endif
