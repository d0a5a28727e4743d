/* The interpreter's console while a cell runs: all that it shows becomes a message. */
#ifndef TSR_INTERP_HOSTS_JUPYTER_CELL_CONSOLE_H
#define TSR_INTERP_HOSTS_JUPYTER_CELL_CONSOLE_H

#include "interp/hosts/jupyter/state.h"
#include "interp/hosts/shared/progress_bar.h"

typedef struct {
    Kernel *kernel;
    const Message *request;
    Console outer; /* The one that this stands in for. */
    bool is_silent, hides_values;
    int64_t printed; /* Bytes. */
    ProgressBar progress;
    uint64_t bar_name; /* Of the display that holds the progress bar, or 0 before it has one. */
    Text error;        /* The JSON fields that describe the last error. */
} Cell;

Console cell_console(Cell *cell);

/* Takes away a progress bar that an error has left. */
void cell_erase_progress(Cell *cell);

#endif
