/* Finding the name that a misspelt one was meant to be. */
#ifndef TSR_INTERP_VALUES_NEAREST_H
#define TSR_INTERP_VALUES_NEAREST_H

/* Starts as {.wanted = name}. `best` stays NULL unless a candidate comes close. */
typedef struct {
    const char *wanted, *best;
    int distance;
} Nearest;

/* Borrows the candidate. Of equally near ones, the first stays. */
void nearest_consider(Nearest *nearest, const char *candidate);

#endif
