/* Choosing a lesson at the terminal, and passing the learner's entries to its tutor. */
#include "interp/hosts/command/learn.h"

#include "interp/hosts/command/progress_file.h"
#include "interp/hosts/command/repl/history.h"
#include "interp/hosts/command/repl/line_reader.h"
#include "interp/hosts/shared/lessons/course.h"
#include "interp/hosts/shared/lessons/display.h"
#include "interp/hosts/shared/lessons/tutor.h"
#include "interp/library/words.h"
#include "interp/print/style.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    Interp *interp;
    Context *ctx;
    Progress progress;
} Course;

/* ---- One lesson ---- */

/* Puts the broken line into the history, so that the learner edits it and need not type it. */
static void offer_broken_line(Interp *interp, const LessonItem *broken) {
    if (!broken || !line_reader_is_terminal()) return;
    history_remember(broken->text.bytes);
    say(interp, STYLE_DIM, "The Up key brings the broken line back.");
}

static TutorState teach(Course *course, const Lesson *lesson, const char *key) {
    SCOPED_TUTOR tutor = {0};
    SCOPED_TEXT entry = {0};
    TutorState state = tutor_start(&tutor, course->interp, lesson, key, &course->progress);
    for (int number = 0; state == TUTOR_WAITS;) {
        if (number != tutor.section.number) offer_broken_line(course->interp, tutor.section.broken);
        number = tutor.section.number;
        InputStatus status = read_entry(course->interp, TUTOR_PROMPT, &entry);
        if (status == INPUT_ENDED) return TUTOR_LEFT;
        if (status == INPUT_READ) state = tutor_take(&tutor, text_string(&entry));
    }
    return state;
}

static bool teach_file(Course *course, const char *path) {
    SCOPED_LESSON lesson = {0};
    if (!lesson_read(course->ctx, &lesson, path)) return false;
    char *whole_path = realpath(path, NULL);
    TutorState state = teach(course, &lesson, whole_path ? whole_path : path);
    free(whole_path);
    return state != TUTOR_FAILED;
}

/* ---- The built-in lessons ---- */

static TutorState teach_built_in(Course *course, int index) {
    SCOPED_LESSON lesson = {0};
    return course_parse(course->ctx, &lesson, index) ? teach(course, &lesson, course_key(index))
                                                     : TUTOR_FAILED;
}

/* Sets the first unfinished lesson after `previous`, or else the first of all, or NO_LESSON. */
static bool list_lessons(Course *course, int previous, int *next) {
    *next = NO_LESSON;
    for (int i = 0; i < course_length(); i++) {
        SCOPED_LESSON lesson = {0};
        if (!course_parse(course->ctx, &lesson, i)) return false;
        int solved = progress_count(&course->progress, course_key(i), lesson.task_count);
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
        *chosen = choice[0] ? course_find(choice) : next;
        if (*chosen != NO_LESSON || !choice[0]) return true;
        if (!say(course->interp, NULL, "Type a number from the list, or quit.")) return false;
    }
}

static bool teach_course(Course *course, int chosen) {
    if (chosen == NO_LESSON && !choose(course, NO_LESSON, &chosen)) return false;
    while (chosen != NO_LESSON) {
        TutorState state = teach_built_in(course, chosen);
        if (state != TUTOR_FINISHED) return state == TUTOR_LEFT;
        if (!choose(course, chosen, &chosen)) return false;
    }
    return true;
}

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

static bool check_built_in(Context *ctx, const char *choice) {
    if (course_find(choice) != NO_LESSON) return true;
    fail(ctx, "%s is neither a lesson file nor one of tsr's lessons", choice);
    return hint(ctx, "tsr --learn lists the lessons");
}

bool read_chosen_lesson(Context *ctx, Lesson *lesson, const char *choice) {
    if (is_file(choice)) return lesson_read(ctx, lesson, choice);
    return check_built_in(ctx, choice) && course_parse(ctx, lesson, course_find(choice));
}

static bool teach_choice(Course *course, const char *choice) {
    if (!choice) return teach_course(course, NO_LESSON);
    if (is_file(choice)) return teach_file(course, choice);
    return check_built_in(course->ctx, choice) && teach_course(course, course_find(choice));
}

bool run_lessons(Interp *interp, const char *choice) {
    Course course = {.interp = interp, .ctx = interp_context(interp)};
    line_reader_open(interp);
    progress_file_attach(course.ctx, &course.progress);
    bool ok = teach_choice(&course, choice);
    progress_free(&course.progress);
    return ok;
}
