/* Running code in a process that belongs to another program. */
#ifndef TSR_INTERP_HOSTS_LIBRARY_GUEST_H
#define TSR_INTERP_HOSTS_LIBRARY_GUEST_H

#include <locale.h>

/* Between these, the calling thread writes numbers with a point, whatever the host's locale. After
 * them the host may fork, end the thread, or use OpenBLAS with the threads that it chose. */
locale_t guest_enter(void);
void guest_leave(locale_t hosts);

#endif
