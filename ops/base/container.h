/* The limits that Linux's control groups, of version 1 or 2, put on this process. */
#ifndef TSR_OPS_BASE_CONTAINER_H
#define TSR_OPS_BASE_CONTAINER_H

/* Each gives the tightest limit of the process's group and those above it, or INFINITY. `root` is
 * the folder that holds proc/ and sys/: "" except in tests. */
double container_memory(const char *root);     /* Bytes. */
double container_processors(const char *root); /* May be a fraction. */

#endif
