/* A lesson file, as docs/teaching.md describes it. Teachers keep these files, so every later
 * release must read every earlier format. */
#ifndef TSR_INTERP_HOSTS_SHARED_LESSONS_LESSON_H
#define TSR_INTERP_HOSTS_SHARED_LESSONS_LESSON_H

#include "ops/base/text.h"

enum { LESSON_FORMAT = 2, MAX_LESSON_BYTES = 1 << 20 };

typedef enum {
    ITEM_PROSE, /* One line. */
    ITEM_FORMAT,
    ITEM_TITLE,
    ITEM_SHOW,
    ITEM_SHOW_ERROR,
    ITEM_TASK,
    ITEM_GIVEN,
    ITEM_HINT,
    ITEM_MEND,
    /* Each of these closes a task. */
    ITEM_ANSWER,
    ITEM_PREDICT,
    ITEM_PREDICT_SHAPE,
    ITEM_KIND_COUNT
} LessonItemKind;

typedef struct {
    LessonItemKind kind;
    int line;
    Text text;
} LessonItem;

/* A task with the prose and examples that lead up to it. The last section may have no task. */
typedef struct {
    const LessonItem *first, *end;
    const LessonItem *task, *answer, *broken; /* Or NULL. The answer is whatever closes the task. */
    int number;                               /* From 1. */
} Section;

/* Starts as {0}. */
typedef struct {
    const char *name; /* Borrowed, for errors. */
    LessonItem *items;
    int64_t count, capacity;
    const char *title;
    int format, task_count;
} Lesson;

/* An error names the lesson and the line. The lesson needs freeing either way. */
bool lesson_parse(Context *ctx, Lesson *lesson, const char *name, const char *text, size_t length);
bool lesson_read(Context *ctx, Lesson *lesson, const char *path);
void lesson_free(Lesson *lesson);

#define SCOPED_LESSON __attribute__((cleanup(lesson_free))) Lesson

/* Moves a section, which starts as {0}, to the next one. False after the last. */
bool lesson_next_section(const Lesson *lesson, Section *section);

static inline bool is_prediction(const Section *section) {
    return section->answer && section->answer->kind != ITEM_ANSWER;
}

/* The section's item of that kind after `previous`, or its first if that is NULL; else NULL. */
const LessonItem *section_next(const Section *section, LessonItemKind kind,
                               const LessonItem *previous);

/* Records an error at a line of the lesson, and returns false. */
bool lesson_fail(Context *ctx, const Lesson *lesson, int line, const char *format, ...)
    PRINTF_LIKE(4);

#endif
