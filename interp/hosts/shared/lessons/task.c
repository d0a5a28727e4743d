#include "interp/hosts/shared/lessons/task.h"

#include "interp/hosts/shared/lessons/attempt.h"
#include "interp/hosts/shared/lessons/display.h"
#include "interp/hosts/shared/lessons/prediction.h"
#include "interp/hosts/shared/lessons/workspace.h"
#include "interp/print/print.h"
#include "interp/print/style.h"
#include "interp/values/list.h"

#include <string.h>

/* ---- Presenting ---- */

static bool is_running_prose(const LessonItem *item) {
    return item->kind == ITEM_PROSE && item->text.length > 0 && !strchr(" -*", item->text.bytes[0]);
}

/* Lessons are laid out for 80 columns, so a narrower window gets whole paragraphs to break anew.
 * Moves `item` to the last line that it takes. */
static bool present_prose(Interp *interp, const LessonItem **item, const LessonItem *end) {
    int columns = interp_console(interp)->columns;
    SCOPED_TEXT words = {0};
    text_add(&words, text_string(&(*item)->text));
    while (columns < 80 && words.length >= columns && *item + 1 < end && is_running_prose(*item) &&
           is_running_prose(*item + 1))
        text_printf(&words, " %s", (++*item)->text.bytes);
    return text_check(interp_context(interp), &words) &&
           say(interp, NULL, "%s", text_string(&words));
}

static bool present_item(Interp *interp, const LessonItem *item) {
    if (item->kind != ITEM_SHOW && item->kind != ITEM_SHOW_ERROR && item->kind != ITEM_MEND)
        return true;
    SCOPED_VALUE shown = NONE;
    return display_code(interp, "tsr> ", item->text.bytes) &&
           run_aloud(interp, item->text.bytes, &shown);
}

static bool remind(const Task *task) {
    const Section *section = task->section;
    const char *what = section->answer->kind == ITEM_PREDICT_SHAPE ? "the shape, such as (7, 8)"
                       : section->answer->kind == ITEM_PREDICT     ? "the value"
                       : section->broken                           ? "the mended line"
                                                                   : "an answer";
    return say(task->interp, STYLE_DIM, "Type %s, or: hint, solution, again, skip, quit", what);
}

/* The code to predict, or the broken code with what it does. */
static bool present_code(const Task *task) {
    const Section *section = task->section;
    if (is_prediction(section))
        return display_code(task->interp, "tsr> ", section->answer->text.bytes);
    return !section->broken || (exercise_enter(task->interp, &task->exercise, 0) &&
                                present_item(task->interp, section->broken));
}

static bool present(Task *task) {
    Interp *interp = task->interp;
    const Section *section = task->section;
    value_release(task->work);
    value_release(task->last);
    task->last = NONE;
    task->work = list_new(task->ctx, 0);
    if (failed(task->work) || !workspace_replace(interp, NONE)) return false;
    for (const LessonItem *item = section->first; item < section->end && item != section->task;
         item++)
        if (!(item->kind == ITEM_PROSE ? present_prose(interp, &item, section->end)
                                       : present_item(interp, item)))
            return false;
    if (!section->task) return true;
    return say(interp, STYLE_BOLD, "Task %d of %d: %s", section->number, task->lesson->task_count,
               section->task->text.bytes) &&
           display_variables(interp, task->exercise.inputs.list->items[0]) && present_code(task) &&
           exercise_enter(interp, &task->exercise, 0) && remind(task);
}

/* ---- The dialogue ---- */

static bool give_hint(Task *task) {
    const LessonItem *next = section_next(task->section, ITEM_HINT, task->hint);
    if (!next)
        return say(task->interp, NULL, "There %s; `solution` shows an answer.",
                   task->hint ? "are no more hints" : "is no hint");
    task->hint = next;
    return say(task->interp, NULL, "Hint: %s", next->text.bytes);
}

static bool give_solution(const Task *task) {
    SCOPED_TEXT value = {0};
    bool predicts = is_prediction(task->section);
    return (!predicts || print_repr(task->ctx, &value, task->exercise.wanted.list->items[0])) &&
           say(task->interp, NULL, "Here is %s answer. Type it to go on.",
               predicts ? "the" : "one") &&
           display_code(task->interp, "    ",
                        predicts ? text_string(&value) : task->section->answer->text.bytes);
}

static bool is_command(const Task *task, const char *entry, const char *word) {
    return strcasecmp(entry, word) == 0 && interp_get(task->interp, entry).kind == VALUE_UNBOUND;
}

Outcome task_take(Task *task, const char *entry) {
    if (!entry[0]) return open_if(remind(task));
    if (is_command(task, entry, "hint")) return open_if(give_hint(task));
    if (is_command(task, entry, "solution")) return open_if(give_solution(task));
    if (is_command(task, entry, "again")) return open_if(present(task));
    if (is_command(task, entry, "skip")) return OUTCOME_PASSED_OVER;
    if (is_command(task, entry, "quit")) return OUTCOME_QUIT;
    bool predicts = is_prediction(task->section);
    if (is_command(task, entry, "check"))
        return predicts ? open_if(remind(task)) : attempt_check(task);
    return predicts ? prediction_take(task, entry) : attempt_take(task, entry);
}

Outcome task_start(Task *task, Interp *interp, const Lesson *lesson, const Section *section) {
    task_free(task);
    *task = (Task){
        .interp = interp, .ctx = interp_context(interp), .lesson = lesson, .section = section};
    if (!exercise_prepare(interp, &task->exercise, lesson, section) || !present(task))
        return OUTCOME_ERROR;
    return section->task ? OUTCOME_OPEN : OUTCOME_PASSED_OVER;
}

void task_free(Task *task) {
    exercise_free(&task->exercise);
    value_release(task->work);
    value_release(task->last);
    *task = (Task){0};
}
