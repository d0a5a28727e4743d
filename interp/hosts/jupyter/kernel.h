/* tsr as a Jupyter kernel. */
#ifndef TSR_INTERP_HOSTS_JUPYTER_KERNEL_H
#define TSR_INTERP_HOSTS_JUPYTER_KERNEL_H

#include "interp/runtime/interp.h"

/* Registers this program as the user's kernel `tsr`, and says where. */
bool kernel_install(Interp *interp);

/* Serves the clients of a connection file until one asks it to stop. The interpreter's console is
 * the kernel's during each cell, but for what it does around an entry. SIGINT interrupts a cell. */
bool kernel_run(Interp *interp, const char *connection_file);

#endif
