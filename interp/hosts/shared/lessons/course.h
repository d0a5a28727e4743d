/* The built-in lessons, by their index from 0. */
#ifndef TSR_INTERP_HOSTS_SHARED_LESSONS_COURSE_H
#define TSR_INTERP_HOSTS_SHARED_LESSONS_COURSE_H

#include "interp/hosts/shared/lessons/lesson.h"

enum { NO_LESSON = -1 };

int course_length(void);

/* "slices" for "03-slices", so that progress outlasts a new order of the lessons. */
const char *course_key(int index);

/* The lesson with that key, or that number from 1; else NO_LESSON. */
int course_find(const char *choice);

/* The lesson needs freeing either way. */
bool course_parse(Context *ctx, Lesson *lesson, int index);

#endif
