/* Teaching one lesson, an entry at a time. The tutor writes to the console and never reads: while
 * it gives TUTOR_WAITS, the host shows TUTOR_PROMPT and passes on what the learner types. A lesson
 * replaces the interpreter's variables. */
#ifndef TSR_INTERP_HOSTS_SHARED_LESSONS_TUTOR_H
#define TSR_INTERP_HOSTS_SHARED_LESSONS_TUTOR_H

#include "interp/hosts/shared/lessons/progress.h"
#include "interp/hosts/shared/lessons/task.h"

#define TUTOR_PROMPT "answer> "

typedef enum {
    TUTOR_WAITS,
    TUTOR_FINISHED,
    TUTOR_LEFT,  /* The learner has quit. */
    TUTOR_FAILED /* The cause is in the context, and has not been reported. */
} TutorState;

/* Starts as {0}, and must not move. */
typedef struct {
    Interp *interp;
    const Lesson *lesson;
    const char *key;
    Progress *progress;
    bool resumes;
    Section section; /* The one that waits. */
    Task task;
} Tutor;

/* Starts at the unsolved tasks, or afresh if there are none. `key` stands for the lesson in the
 * progress. Borrows every argument until tutor_free, which is needed whatever this gives. */
TutorState tutor_start(Tutor *tutor, Interp *interp, const Lesson *lesson, const char *key,
                       Progress *progress);

/* Takes code, or one of: check, hint, solution, again, skip, quit. */
TutorState tutor_take(Tutor *tutor, const char *entry);

void tutor_free(Tutor *tutor);

#define SCOPED_TUTOR __attribute__((cleanup(tutor_free))) Tutor

/* What the learner typed, without the blanks around it. */
const char *without_blanks(Text *entry);

#endif
