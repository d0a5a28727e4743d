/* The lessons of examples/lessons/, which the build embeds in the order of their names. */
#ifndef TSR_INTERP_HOSTS_SHARED_LESSONS_LESSON_SOURCE_H
#define TSR_INTERP_HOSTS_SHARED_LESSONS_LESSON_SOURCE_H

typedef struct {
    const char *name; /* "03-slices" */
    const char *text;
} LessonSource;

/* Made by the build. Ends in {0}. */
extern const LessonSource lesson_sources[];

#endif
