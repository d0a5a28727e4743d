/* A section's task, made ready to check answers against. */
#ifndef TSR_INTERP_HOSTS_SHARED_LESSONS_EXERCISE_H
#define TSR_INTERP_HOSTS_SHARED_LESSONS_EXERCISE_H

#include "interp/hosts/shared/lessons/lesson.h"
#include "interp/runtime/interp.h"

/* Starts as {0}. */
typedef struct {
    Value shared; /* The variables that the section's examples make. */
    Value inputs; /* A list with the variables of each @given; with no @given, one empty dict. */
    Value wanted; /* A list with the right value, or shape, for each. */
} Exercise;

/* Runs all of a section's code quietly, and leaves no variables. An error names the lesson's line.
 * The exercise needs freeing either way. */
bool exercise_prepare(Interp *interp, Exercise *exercise, const Lesson *lesson,
                      const Section *section);

/* Prepares each section in turn, which finds a teacher's mistakes before anyone has begun. */
bool rehearse_lesson(Interp *interp, const Lesson *lesson);

/* Makes the variables those of one input. */
bool exercise_enter(Interp *interp, const Exercise *exercise, int64_t input);

/* How an answer fares on the first input for which it is wrong. Starts as {0}. */
typedef struct {
    bool is_right; /* On every input. */
    int64_t input;
    Value yours; /* FAILED if it failed there, with the cause in the context. */
    Text difference;
} Finding;

/* Runs an answer quietly on each input, after the entries in `work`, a list or None. The variables
 * are left as that made them. The finding needs freeing either way. */
bool exercise_judge(Interp *interp, const Exercise *exercise, Value work, const char *answer,
                    Finding *finding);

void finding_free(Finding *finding);

#define SCOPED_FINDING __attribute__((cleanup(finding_free))) Finding

void exercise_free(Exercise *exercise);

#define SCOPED_EXERCISE __attribute__((cleanup(exercise_free))) Exercise

#endif
