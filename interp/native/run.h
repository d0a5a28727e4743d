/* Running a unit, and what its code may call meanwhile. */
#ifndef TSR_INTERP_NATIVE_RUN_H
#define TSR_INTERP_NATIVE_RUN_H

#include "interp/native/unit.h"

typedef struct {
    Link link; /* First, so that a routine finds the rest. */
    const Unit *unit;
    const Occasion *occasion;
    Box *boxes;
    Value *values; /* Of the inputs. Those FROM_SOURCE are owned. */
    Value outcome; /* Of the statement that the evaluator last ran. */
    Value tuple;   /* The last that the code has made. */
} Running;

typedef struct {
    Value outcome; /* As heat.h describes it. */
    const Exit *exit;
    Cause cause;
    bool has_advanced; /* At least one round, or the whole body, needed no exit. */
} Result;

/* Is told of an exit, but for a refusal, before the evaluator goes on from there. */
typedef void (*ExitWatcher)(void *job, const Occasion *occasion, const Result *result);

/* Runs the code. If it leaves, the evaluator finishes that round, or that body. `scratch` has
 * SCRATCH_BYTES and LOG_BYTES, if the unit uses it. */
Result unit_run(const Unit *unit, const Occasion *occasion, char *scratch, ExitWatcher watcher,
                void *job);

/* Finishes the root's round or body from an exit, and gives that statement's outcome (resume.c). */
Value resume(Running *running, const Exit *exit);

/* ---- boxes.c. The code calls those that take a link. ---- */

/* From the variables, and back. The second is false if memory runs out. */
void fill_boxes(Running *running);
bool empty_boxes(Running *running);

/* Has the evaluator run the statement of an exit. False if the code must then leave. */
int run_evaluate(Link *link, int exit);

/* Makes the variables hold the arrays and lists that have been put in their boxes. `inputs` has a
 * bit for each. False, with the outcome FAILED, if memory runs out. */
int run_take(Link *link, uint64_t inputs);

/* These fail, with false or NULL, if memory runs out. An item is a number or a list. The tuple
 * lasts until the next is made, unless something takes hold of it. */
int run_append(Link *link, void *list, const Box *item);
void *run_make_tuple(Link *link, int count, const Box *numbers);

#endif
