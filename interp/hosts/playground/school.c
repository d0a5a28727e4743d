/* The lesson that is being taken, and the list of all. */
#include "interp/hosts/playground/host.h"

#include "interp/hosts/playground/page.h"
#include "interp/hosts/shared/lessons/course.h"
#include "interp/hosts/shared/lessons/tutor.h"
#include "interp/hosts/shared/output.h"

#include <string.h>

static struct {
    Interp *interp; /* NULL between lessons. */
    Text key;
    Lesson lesson;
    Progress progress;
    Tutor tutor;
} school;

static void keep(Context *ctx, Progress *progress, const char *line) {
    (void)ctx, (void)progress;
    page_send("solved", line, strlen(line));
}

static void follow(TutorState state) {
    if (state == TUTOR_FAILED) report_command_error(school.interp);
    if (state == TUTOR_FINISHED) page_send_text("finished", &school.key);
    if (state != TUTOR_WAITS) school_leave();
}

void school_start(Interp *interp, const char *choice, const char *progress) {
    Context *ctx = interp_context(interp);
    school_leave();
    school.interp = interp;
    text_add(&school.key, choice);
    school.progress.keep = keep;
    progress_restore(&school.progress, progress, strlen(progress));
    const char *key = text_string(&school.key);
    int index = course_find(key);
    bool is_read = index == NO_LESSON ? lesson_read(ctx, &school.lesson, key)
                                      : course_parse(ctx, &school.lesson, index);
    follow(is_read ? tutor_start(&school.tutor, interp, &school.lesson, key, &school.progress)
                   : TUTOR_FAILED);
}

void school_take(const char *entry) {
    follow(tutor_take(&school.tutor, entry));
}

void school_leave(void) {
    tutor_free(&school.tutor);
    progress_free(&school.progress);
    lesson_free(&school.lesson);
    text_free(&school.key);
    memset(&school, 0, sizeof school);
}

bool school_is_open(void) {
    return school.interp != NULL;
}

void school_list(Context *ctx, const char *progress) {
    SCOPED_TEXT list = {0};
    Progress solved = {0};
    progress_restore(&solved, progress, strlen(progress));
    for (int i = 0; i < course_length(); i++) {
        SCOPED_LESSON lesson = {0};
        if (!course_parse(ctx, &lesson, i)) continue;
        text_printf(&list, "%s\t%d\t%d\t%s\n", course_key(i),
                    progress_count(&solved, course_key(i), lesson.task_count), lesson.task_count,
                    lesson.title);
    }
    progress_free(&solved);
    page_send_text("reply", &list);
}
