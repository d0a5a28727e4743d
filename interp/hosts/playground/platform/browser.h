/* What the platform asks of JavaScript, in browser.js. */
#ifndef TSR_INTERP_HOSTS_PLAYGROUND_PLATFORM_BROWSER_H
#define TSR_INTERP_HOSTS_PLAYGROUND_PLATFORM_BROWSER_H

#include <stdint.h>

/* The position of a character's general category among the two-letter names, which are separated by
 * blanks. */
int browser_category(int32_t code, const char *names);

#endif
