/* The progress bar's timing and looks. Tasks may nest, and each is known by its name's address. */
#ifndef TSR_INTERP_HOSTS_SHARED_PROGRESS_BAR_H
#define TSR_INTERP_HOSTS_SHARED_PROGRESS_BAR_H

#include "ops/base/text.h"

typedef struct {
    const char *name;
    double start, share; /* When it first reported, and how far it was then. */
} WatchedTask;

/* Starts as {0}. */
typedef struct {
    WatchedTask tasks[4];
    const char *shown; /* The task whose bar is on the screen, or NULL. */
    double next_drawing;
} ProgressBar;

/* Adds the bar to `line` if it is time to draw it: the task has run for a second, and the last
 * drawing is a tenth of one old. `share` is below 1. */
void progress_bar_advance(ProgressBar *bar, const char *name, double share, Text *line);

void progress_bar_forget(ProgressBar *bar, const char *name);

#endif
