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

/* The same for one of the library's many names, among which some are near any word by chance. It
 * counts only if a slip of the fingers explains the difference. */
void nearest_consider_strictly(Nearest *nearest, const char *candidate);

#endif
