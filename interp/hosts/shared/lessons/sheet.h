/* A learner's answers to a whole lesson, in one text. Each follows a comment such as `# Task 2`.
 * Any code before the first is run before every answer. */
#ifndef TSR_INTERP_HOSTS_SHARED_LESSONS_SHEET_H
#define TSR_INTERP_HOSTS_SHARED_LESSONS_SHEET_H

#include "interp/hosts/shared/lessons/exercise.h"
#include "ops/base/bytes.h"

enum { PRELUDE = 0 };

/* Appends a sheet with the tasks as comments, and no answers. */
void sheet_add_blank(Text *out, const Lesson *lesson);

/* Appends the lines for one task, or those of the PRELUDE. False if it has no such heading. */
bool sheet_add_answer(Text *out, Bytes sheet, int task);

/* Appends why the answer to a task is not right, in a few words, or nothing if it is. */
bool sheet_judge(Interp *interp, Text *fault, Bytes sheet, const Section *section,
                 const Exercise *exercise);

#endif
