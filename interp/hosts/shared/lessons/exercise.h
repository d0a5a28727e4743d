/* A section's task, made ready to check answers against. */
#ifndef TSR_INTERP_HOSTS_SHARED_LESSONS_EXERCISE_H
#define TSR_INTERP_HOSTS_SHARED_LESSONS_EXERCISE_H

#include "interp/hosts/shared/lessons/lesson.h"
#include "interp/runtime/interp.h"

/* Starts as {0}. */
typedef struct {
    Value shared; /* The variables that the section's examples make. */
    Value inputs; /* A list with the variables of each @given; with no @given, one empty dict. */
    Value wanted; /* A list with the answer's value for each. */
} Exercise;

/* Runs all of a section's code quietly, and leaves no variables. An error names the lesson's line.
 * The exercise needs freeing either way. */
bool exercise_prepare(Interp *interp, Exercise *exercise, const Lesson *lesson,
                      const Section *section);

/* Makes the variables those of one input. */
bool exercise_enter(Interp *interp, const Exercise *exercise, int64_t input);

void exercise_free(Exercise *exercise);

#define SCOPED_EXERCISE __attribute__((cleanup(exercise_free))) Exercise

#endif
