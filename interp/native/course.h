/* What a loop goes through. A `for` counts, through a range or through the positions of its
 * sources.
 */
#ifndef TSR_INTERP_NATIVE_COURSE_H
#define TSR_INTERP_NATIVE_COURSE_H

#include "interp/native/translation.h"

typedef struct {
    const Node *node;
    const char *name; /* Of the counter, and with suffixes of the bounds. */
    int state;        /* The input for its state. */
    int64_t step;     /* 0 if it is not known until the code runs. */
    int source_count;
    int enumerates;      /* As in Rounds. */
    const Term *literal; /* A tuple that it goes through, in place of sources. */
    bool hoists;
    Guards guards;
    int sources[MOST_SOURCES];        /* In the unit itself they are variables, */
    const Term *walked[MOST_SOURCES]; /* and in a callee copies. */
} Course;

/* Starts the counter. The three are C. */
void write_bounds(Translation *t, const Course *course, const char *start, const char *stop,
                  const char *step);

/* Writes what a `for` goes through, and starts the counter. */
bool start_for(Translation *t, Course *course);

/* C for whether there is another round; and then that round's item. */
const char *write_going_on(Translation *t, Course *course);
const Term *write_item(Translation *t, const Course *course);

#endif
