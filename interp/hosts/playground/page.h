/* The interpreter's way to the page. page.js has the first two functions. */
#ifndef TSR_INTERP_HOSTS_PLAYGROUND_PAGE_H
#define TSR_INTERP_HOSTS_PLAYGROUND_PAGE_H

#include "interp/runtime/interp.h"

/* The kinds are listed in protocol.d.ts. */
void page_send(const char *kind, const char *bytes, size_t length);

/* Waits for the user. Gives the answer, to be freed, or NULL for Stop or the end of input. */
char *page_ask(const char *kind, const char *prompt);

static inline void page_send_text(const char *kind, const Text *text) {
    page_send(kind, text_string(text), (size_t)text->length);
}

/* An interpreter whose console is the page, or NULL. */
Interp *page_interp_new(void);

#endif
