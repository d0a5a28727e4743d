/* What the files of the kernel share. */
#ifndef TSR_INTERP_HOSTS_JUPYTER_STATE_H
#define TSR_INTERP_HOSTS_JUPYTER_STATE_H

#include "interp/hosts/jupyter/publisher.h"
#include "interp/runtime/interp.h"

/* No wait is longer, so that each thread soon sees what the other has set. */
enum { TICK_MILLISECONDS = 50 };

typedef struct {
    Interp *interp;
    Context *ctx;
    Connection connection;
    Publisher publisher;
    pthread_t main_thread;
    pid_t launcher; /* The process that the kernel must not outlive, or 0. */
    int64_t cell_count;
    _Atomic bool is_stopping;
} Kernel;

/* ---- cell.c and questions.c, which append the content of the reply ---- */

/* False if the cell failed. */
bool run_cell(Kernel *kernel, const Message *request, Text *reply);

/* Completion, help and is_complete. A request of any other type gets no reply. */
void answer_question(Interp *interp, const Message *request, Text *reply);

#endif
