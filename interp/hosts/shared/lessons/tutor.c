#include "interp/hosts/shared/lessons/tutor.h"

#include "interp/hosts/shared/lessons/display.h"
#include "interp/print/style.h"

#include <ctype.h>
#include <string.h>

static int solved_count(const Tutor *tutor) {
    return progress_count(tutor->progress, tutor->key, tutor->lesson->task_count);
}

static TutorState state_after(Outcome outcome) {
    return outcome == OUTCOME_OPEN   ? TUTOR_WAITS
           : outcome == OUTCOME_QUIT ? TUTOR_LEFT
                                     : TUTOR_FAILED;
}

static TutorState go_to_next_task(Tutor *tutor) {
    while (lesson_next_section(tutor->lesson, &tutor->section)) {
        if (tutor->resumes && progress_has(tutor->progress, tutor->key, tutor->section.number))
            continue;
        Outcome outcome = task_start(&tutor->task, tutor->interp, tutor->lesson, &tutor->section);
        if (outcome != OUTCOME_PASSED_OVER) return state_after(outcome);
    }
    bool ok = say(tutor->interp, STYLE_BOLD, "\nEnd of the lesson: %d of %d solved.",
                  solved_count(tutor), tutor->lesson->task_count);
    return ok ? TUTOR_FINISHED : TUTOR_FAILED;
}

TutorState tutor_start(Tutor *tutor, Interp *interp, const Lesson *lesson, const char *key,
                       Progress *progress) {
    tutor_free(tutor);
    *tutor = (Tutor){.interp = interp, .lesson = lesson, .key = key, .progress = progress};
    tutor->resumes = solved_count(tutor) > 0 && solved_count(tutor) < lesson->task_count;
    if (!rehearse_lesson(interp, lesson) || !say(interp, STYLE_BOLD, "== %s ==", lesson->title))
        return TUTOR_FAILED;
    return go_to_next_task(tutor);
}

TutorState tutor_take(Tutor *tutor, const char *entry) {
    Context *ctx = interp_context(tutor->interp);
    SCOPED_TEXT typed = {0};
    text_add(&typed, entry);
    if (!text_check(ctx, &typed)) return TUTOR_FAILED;
    ctx->interrupted = false;
    Outcome outcome = task_take(&tutor->task, without_blanks(&typed));
    if (outcome == OUTCOME_SOLVED) {
        progress_add(ctx, tutor->progress, tutor->key, tutor->section.number);
        if (!say(tutor->interp, STYLE_BOLD, "Right.")) return TUTOR_FAILED;
    } else if (outcome != OUTCOME_PASSED_OVER) {
        return state_after(outcome);
    }
    return go_to_next_task(tutor);
}

void tutor_free(Tutor *tutor) {
    task_free(&tutor->task);
}

const char *without_blanks(Text *entry) {
    while (entry->length > 0 && isspace((unsigned char)entry->bytes[entry->length - 1]))
        entry->bytes[--entry->length] = '\0';
    const char *text = text_string(entry);
    return text + strspn(text, " \t\n");
}
