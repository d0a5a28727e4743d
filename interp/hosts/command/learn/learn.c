/* Choosing a lesson, and going through its sections. */
#include "interp/hosts/command/learn/learn.h"

#include "interp/hosts/command/learn/display.h"
#include "interp/hosts/command/learn/exercise.h"
#include "interp/hosts/command/learn/lesson_source.h"
#include "interp/hosts/command/learn/progress.h"
#include "interp/hosts/command/learn/task.h"
#include "interp/hosts/command/repl/line_reader.h"
#include "interp/library/words.h"
#include "interp/print/style.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { NO_LESSON = -1 };

typedef struct {
    Interp *interp;
    Context *ctx;
    Progress progress;
} Course;

/* ---- One lesson ---- */

/* Finds a teacher's mistakes before the learner has begun. */
static bool rehearse(Interp *interp, const Lesson *lesson) {
    for (Section section = {0}; lesson_next_section(lesson, &section);) {
        SCOPED_EXERCISE exercise = {0};
        if (!exercise_prepare(interp, &exercise, lesson, &section)) return false;
    }
    return true;
}

/* A lesson goes on with its unsolved tasks, or starts afresh if it has none. */
static Outcome teach(Course *course, const Lesson *lesson, const char *key) {
    Interp *interp = course->interp;
    int solved = progress_count(&course->progress, key, lesson->task_count);
    bool resumes = solved > 0 && solved < lesson->task_count;
    if (!rehearse(interp, lesson) || !say(interp, STYLE_BOLD, "== %s ==", lesson->title))
        return OUTCOME_ERROR;
    for (Section section = {0}; lesson_next_section(lesson, &section);) {
        if (resumes && progress_has(&course->progress, key, section.number)) continue;
        Outcome outcome = teach_section(interp, lesson, &section);
        if (outcome == OUTCOME_QUIT || outcome == OUTCOME_ERROR) return outcome;
        if (outcome != OUTCOME_SOLVED) continue;
        progress_add(course->ctx, &course->progress, key, section.number);
        if (!say(interp, STYLE_BOLD, "Right.")) return OUTCOME_ERROR;
    }
    solved = progress_count(&course->progress, key, lesson->task_count);
    bool ok = say(interp, STYLE_BOLD, "\nEnd of the lesson: %d of %d solved.", solved,
                  lesson->task_count);
    return ok ? OUTCOME_SOLVED : OUTCOME_ERROR;
}

static bool teach_file(Course *course, const char *path) {
    SCOPED_LESSON lesson = {0};
    if (!lesson_read(course->ctx, &lesson, path)) return false;
    char *whole_path = realpath(path, NULL);
    Outcome outcome = teach(course, &lesson, whole_path ? whole_path : path);
    free(whole_path);
    return outcome != OUTCOME_ERROR;
}

/* ---- The built-in lessons ---- */

/* "slices" for "03-slices", so that progress outlasts a new order of the lessons. */
static const char *key_of(int index) {
    const char *name = lesson_sources[index].name;
    return name + strspn(name, "0123456789-");
}

static int find_lesson(const char *choice) {
    char *end;
    long number = strtol(choice, &end, 10);
    for (int i = 0; lesson_sources[i].name; i++)
        if ((!*end && number == i + 1) || strcasecmp(choice, key_of(i)) == 0) return i;
    return NO_LESSON;
}

static bool parse_built_in(Context *ctx, Lesson *lesson, int index) {
    const LessonSource *source = &lesson_sources[index];
    return lesson_parse(ctx, lesson, source->name, source->text, strlen(source->text));
}

static Outcome teach_built_in(Course *course, int index) {
    SCOPED_LESSON lesson = {0};
    return parse_built_in(course->ctx, &lesson, index) ? teach(course, &lesson, key_of(index))
                                                       : OUTCOME_ERROR;
}

/* Sets the first unfinished lesson after `previous`, or else the first of all, or NO_LESSON. */
static bool list_lessons(Course *course, int previous, int *next) {
    *next = NO_LESSON;
    for (int i = 0; lesson_sources[i].name; i++) {
        SCOPED_LESSON lesson = {0};
        if (!parse_built_in(course->ctx, &lesson, i)) return false;
        int solved = progress_count(&course->progress, key_of(i), lesson.task_count);
        char state[32] = "done";
        if (solved < lesson.task_count) {
            snprintf(state, sizeof state, "%d of %d", solved, lesson.task_count);
            if (*next == NO_LESSON || (*next <= previous && i > previous)) *next = i;
        }
        if (!say(course->interp, NULL, solved ? "%4d  %-40s%s" : "%4d  %s", i + 1, lesson.title,
                 state))
            return false;
    }
    return true;
}

static bool offer(Course *course, int previous, int *next) {
    Interp *interp = course->interp;
    if (!say(interp, STYLE_BOLD, previous == NO_LESSON ? "Lessons" : "\nLessons") ||
        !list_lessons(course, previous, next))
        return false;
    if (*next == NO_LESSON)
        return say(interp, NULL,
                   "You have done them all. Type a number to take one again, or quit.");
    return say(interp, NULL, "Press Enter for lesson %d, or type a number, or quit.", *next + 1);
}

/* Sets the lesson that the learner wants, or NO_LESSON to leave. */
static bool choose(Course *course, int previous, int *chosen) {
    int next;
    if (!offer(course, previous, &next)) return false;
    for (;;) {
        SCOPED_TEXT line = {0};
        InputStatus status = read_line("lesson> ", &line);
        const char *choice = without_blanks(&line);
        *chosen = NO_LESSON;
        if (status != INPUT_READ || has_word("quit exit quit() exit() q", choice)) return true;
        *chosen = choice[0] ? find_lesson(choice) : next;
        if (*chosen != NO_LESSON || !choice[0]) return true;
        if (!say(course->interp, NULL, "Type a number from the list, or quit.")) return false;
    }
}

static bool teach_course(Course *course, int chosen) {
    if (chosen == NO_LESSON && !choose(course, NO_LESSON, &chosen)) return false;
    while (chosen != NO_LESSON) {
        Outcome outcome = teach_built_in(course, chosen);
        if (outcome != OUTCOME_SOLVED) return outcome == OUTCOME_QUIT;
        if (!choose(course, chosen, &chosen)) return false;
    }
    return true;
}

static bool teach_choice(Course *course, const char *choice) {
    struct stat status;
    if (!choice) return teach_course(course, NO_LESSON);
    if (stat(choice, &status) == 0 && !S_ISDIR(status.st_mode)) return teach_file(course, choice);
    if (find_lesson(choice) != NO_LESSON) return teach_course(course, find_lesson(choice));
    fail(course->ctx, "%s is neither a lesson file nor one of tsr's lessons", choice);
    return hint(course->ctx, "tsr --learn lists the lessons");
}

bool run_lessons(Interp *interp, const char *choice) {
    Course course = {.interp = interp, .ctx = interp_context(interp)};
    line_reader_open(interp);
    progress_load(course.ctx, &course.progress);
    bool ok = teach_choice(&course, choice);
    progress_free(&course.progress);
    return ok;
}
