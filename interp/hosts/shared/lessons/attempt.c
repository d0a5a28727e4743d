#include "interp/hosts/shared/lessons/attempt.h"

#include "interp/hosts/shared/lessons/display.h"
#include "interp/hosts/shared/lessons/intent.h"
#include "interp/hosts/shared/lessons/workspace.h"
#include "interp/hosts/shared/output.h"
#include "interp/print/style.h"
#include "interp/values/list.h"

#include <string.h>

typedef enum {
    REMARK_NEVER,  /* For a look. */
    REMARK_GENTLY, /* Gives nothing away, unless the entry is right for the input in sight. */
    REMARK_IN_FULL
} Remark;

static bool explain_finding(const Task *task, const Finding *finding) {
    Interp *interp = task->interp;
    if (finding->input > 0 &&
        !(say(interp, NULL,
              "That is right for this input, but an answer must work for others too:") &&
          display_variables(interp, task->exercise.inputs.list->items[finding->input])))
        return false;
    if (failed(finding->yours)) {
        report_program_error(interp);
        return true;
    }
    return say(interp, NULL, "Not yet. %s", finding->difference.bytes) &&
           display_beside(interp, finding->yours,
                          task->exercise.wanted.list->items[finding->input]);
}

static Outcome judge(const Task *task, Remark remark) {
    Interp *interp = task->interp;
    SCOPED_VALUE work = list_copy_of(task->ctx, task->steps_before_last, task->work.list->items);
    SCOPED_FINDING finding = {0};
    if (failed(work) ||
        !exercise_judge(interp, &task->exercise, work, task->last.string->bytes, &finding))
        return OUTCOME_ERROR;
    if (finding.is_right) return OUTCOME_SOLVED;
    if (remark == REMARK_NEVER) return OUTCOME_OPEN;
    if (remark == REMARK_IN_FULL || finding.input > 0)
        return open_if(explain_finding(task, &finding));
    return open_if(say(interp, STYLE_DIM, "Go on, or if that was your answer, type check."));
}

/* Leaves the learner's variables as they were. */
static Outcome judge_aside(const Task *task, Remark remark) {
    Interp *interp = task->interp;
    bool in_python = interp_is_in_python(interp);
    SCOPED_VALUE variables = interp_variables(interp);
    Outcome outcome = failed(variables) ? OUTCOME_ERROR : judge(task, remark);
    if (outcome == OUTCOME_ERROR && task->ctx->error.kind == ERROR_INTERRUPTED) {
        report_command_error(interp);
        outcome = OUTCOME_OPEN;
    }
    return outcome == OUTCOME_OPEN ? open_if(workspace_restore(interp, variables, in_python))
                                   : outcome;
}

static bool has_changed_input(const Task *task) {
    return !interp_is_in_python(task->interp) &&
           workspace_differs(task->interp, task->exercise.inputs.list->items[0], true);
}

Outcome attempt_check(Task *task) {
    Interp *interp = task->interp;
    if (task->last.kind != VALUE_STRING)
        return open_if(say(interp, NULL, "Type an expression first."));
    Outcome outcome = judge_aside(task, REMARK_IN_FULL);
    if (outcome != OUTCOME_OPEN || !has_changed_input(task)) return outcome;
    return open_if(
        say(interp, STYLE_DIM, "You have changed the task's variables; `again` puts them back."));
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

/* A variable that the learner has assigned may be meant as the answer. */
static bool is_own_variable(const Task *task, const char *name) {
    Value value = interp_get(task->interp, name);
    return value.kind != VALUE_UNBOUND && !workspace_holds(task->exercise.shared, name, value) &&
           !workspace_holds(task->exercise.inputs.list->items[0], name, value);
}

static Outcome take_value(Task *task, const char *entry) {
    value_release(task->last);
    task->last = value_string(task->ctx, entry);
    task->steps_before_last = task->work.list->count;
    if (failed(task->last)) return OUTCOME_ERROR;
    bool looks = intent_of(task->interp, entry) == INTENT_LOOK && !is_own_variable(task, entry);
    return judge_aside(task, looks ? REMARK_NEVER : REMARK_GENTLY);
}

Outcome attempt_take(Task *task, const char *entry) {
    Interp *interp = task->interp;
    SCOPED_VALUE before = interp_variables(interp);
    SCOPED_VALUE shown = NONE;
    if (failed(before)) return OUTCOME_ERROR;
    task->ctx->error.kind = ERROR_NONE;
    if (!run_aloud(interp, entry, &shown)) return OUTCOME_QUIT;
    if (task->ctx->error.kind == ERROR_INTERRUPTED) return OUTCOME_OPEN;
    bool assigned = workspace_differs(interp, before, false);
    Outcome outcome =
        is_none(shown) ? open_if(nudge(task, entry, assigned)) : take_value(task, entry);
    /* Python code writes in place, which leaves no sign. */
    if (outcome != OUTCOME_OPEN || !(assigned || interp_is_in_python(interp))) return outcome;
    return open_if(list_push(task->ctx, task->work, value_string(task->ctx, entry)));
}
