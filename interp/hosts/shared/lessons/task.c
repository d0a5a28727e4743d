/* The prompt of a task is a real REPL on the first input. An entry that shows a value is an answer.
 * It is checked by running it again on every input, after the learner's earlier assignments. */
#include "interp/hosts/shared/lessons/task.h"

#include "interp/hosts/shared/lessons/display.h"
#include "interp/hosts/shared/lessons/exercise.h"
#include "interp/hosts/shared/lessons/verdict.h"
#include "interp/hosts/shared/lessons/workspace.h"
#include "interp/hosts/shared/output.h"
#include "interp/print/style.h"
#include "interp/values/dict.h"
#include "interp/values/list.h"

#include <string.h>

static Outcome open_if(bool ok) {
    return ok ? OUTCOME_OPEN : OUTCOME_ERROR;
}

/* ---- Presenting ---- */

static bool present_item(Interp *interp, const Item *item) {
    if (item->kind == ITEM_PROSE) return say(interp, NULL, "%s", text_string(&item->text));
    if (item->kind != ITEM_SHOW && item->kind != ITEM_SHOW_ERROR) return true;
    SCOPED_VALUE shown = NONE;
    return display_code(interp, "tsr> ", item->text.bytes) &&
           run_aloud(interp, item->text.bytes, &shown);
}

static bool remind(Interp *interp) {
    return say(interp, STYLE_DIM, "Type an answer, or: hint, solution, again, skip, quit");
}

static bool present(Task *task) {
    Interp *interp = task->interp;
    const Section *section = task->section;
    value_release(task->work);
    task->work = list_new(task->ctx, 0);
    if (failed(task->work) || !workspace_replace(interp, NONE)) return false;
    for (const Item *item = section->first; item < section->end && item != section->task; item++)
        if (!present_item(interp, item)) return false;
    if (!section->task) return true;
    return say(interp, STYLE_BOLD, "Task %d of %d: %s", section->number, task->lesson->task_count,
               section->task->text.bytes) &&
           display_variables(interp, task->exercise.inputs.list->items[0]) &&
           exercise_enter(interp, &task->exercise, 0) && remind(interp);
}

/* ---- Checking ---- */

/* An earlier entry that fails on this input is passed over, as at the prompt. */
static Value replay(const Task *task, int64_t input, const char *answer) {
    if (!exercise_enter(task->interp, &task->exercise, input)) return FAILED;
    for (int64_t i = 0; i < task->work.list->count; i++) {
        SCOPED_VALUE value = run_quietly(task->interp, task->work.list->items[i].string->bytes);
        if (failed(value) && task->ctx->error.kind != ERROR_INVALID) return FAILED;
    }
    return run_quietly(task->interp, answer);
}

static bool introduce_input(const Task *task, int64_t input) {
    if (input == 0) return true;
    return say(task->interp, NULL,
               "That is right for this input, but an answer must work for others too:") &&
           display_variables(task->interp, task->exercise.inputs.list->items[input]);
}

/* With `is_a_look`, the learner may only be looking at a variable, which is no mistake. */
static Outcome check_input(const Task *task, int64_t input, const char *answer, bool is_a_look) {
    Interp *interp = task->interp;
    Value wanted = task->exercise.wanted.list->items[input];
    SCOPED_VALUE yours = replay(task, input, answer);
    SCOPED_TEXT difference = {0};
    if (failed(yours)) {
        if (task->ctx->error.kind != ERROR_INVALID) return OUTCOME_ERROR;
        if (input == 0) return OUTCOME_OPEN;
        if (!introduce_input(task, input)) return OUTCOME_ERROR;
        report_program_error(interp);
        return OUTCOME_OPEN;
    }
    if (!describe_difference(interp, &difference, yours, wanted)) return OUTCOME_ERROR;
    if (difference.length == 0) return OUTCOME_SOLVED;
    if (is_a_look && input == 0) return OUTCOME_OPEN;
    return open_if(introduce_input(task, input) &&
                   say(interp, NULL, "Not yet. %s", difference.bytes) &&
                   display_beside(interp, yours, wanted));
}

static Outcome check(const Task *task, const char *answer) {
    Interp *interp = task->interp;
    Value inputs = task->exercise.inputs;
    SCOPED_VALUE variables = interp_variables(interp);
    bool inputs_changed = workspace_differs(interp, inputs.list->items[0], true);
    bool looks = !inputs_changed && dict_find_name(inputs.list->items[0].dict, answer) >= 0;
    Outcome outcome = failed(variables) ? OUTCOME_ERROR : OUTCOME_SOLVED;
    for (int64_t i = 0; outcome == OUTCOME_SOLVED && i < inputs.list->count; i++)
        outcome = check_input(task, i, answer, looks);
    if (outcome == OUTCOME_ERROR && task->ctx->error.kind == ERROR_INTERRUPTED) {
        report_command_error(interp);
        outcome = OUTCOME_OPEN;
    }
    if (outcome != OUTCOME_OPEN) return outcome;
    const char *note = "You have changed the task's variables; `again` puts them back.";
    return open_if(workspace_replace(interp, variables) &&
                   (!inputs_changed || say(interp, STYLE_DIM, "%s", note)));
}

/* For a learner who assigns or prints a result, and waits for a verdict. */
static bool nudge(Task *task, const char *entry, bool assigned) {
    bool prints = strncmp(entry, "print(", strlen("print(")) == 0;
    if (task->was_nudged || task->ctx->error.kind != ERROR_NONE || !(assigned || prints))
        return true;
    task->was_nudged = true;
    return say(task->interp, STYLE_DIM,
               "To give an answer, type an expression or a name on its own.");
}

static Outcome try_entry(Task *task, const char *entry) {
    SCOPED_VALUE before = interp_variables(task->interp);
    SCOPED_VALUE shown = NONE;
    if (failed(before)) return OUTCOME_ERROR;
    task->ctx->error.kind = ERROR_NONE;
    if (!run_aloud(task->interp, entry, &shown)) return OUTCOME_QUIT;
    if (task->ctx->error.kind == ERROR_INTERRUPTED) return OUTCOME_OPEN;
    bool assigned = workspace_differs(task->interp, before, false);
    Outcome outcome = is_none(shown) ? open_if(nudge(task, entry, assigned)) : check(task, entry);
    if (outcome != OUTCOME_OPEN || !assigned) return outcome;
    return open_if(list_push(task->ctx, task->work, value_string(task->ctx, entry)));
}

/* ---- The dialogue ---- */

static bool give_hint(Task *task) {
    const Item *next = section_next(task->section, ITEM_HINT, task->hint);
    if (!next)
        return say(task->interp, NULL, "There %s; `solution` shows an answer.",
                   task->hint ? "are no more hints" : "is no hint");
    task->hint = next;
    return say(task->interp, NULL, "Hint: %s", next->text.bytes);
}

static bool give_solution(const Task *task) {
    return say(task->interp, NULL, "Here is one answer. Type it to go on.") &&
           display_code(task->interp, "    ", task->section->answer->text.bytes);
}

static bool is_command(const Task *task, const char *entry, const char *word) {
    return strcasecmp(entry, word) == 0 && interp_get(task->interp, entry).kind == VALUE_UNBOUND;
}

Outcome task_take(Task *task, const char *entry) {
    if (!entry[0]) return open_if(remind(task->interp));
    if (is_command(task, entry, "hint")) return open_if(give_hint(task));
    if (is_command(task, entry, "solution")) return open_if(give_solution(task));
    if (is_command(task, entry, "again")) return open_if(present(task));
    if (is_command(task, entry, "skip")) return OUTCOME_PASSED_OVER;
    if (is_command(task, entry, "quit")) return OUTCOME_QUIT;
    return try_entry(task, entry);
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
    *task = (Task){0};
}
