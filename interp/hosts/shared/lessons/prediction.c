#include "interp/hosts/shared/lessons/prediction.h"

#include "interp/hosts/shared/entry.h"
#include "interp/hosts/shared/lessons/display.h"
#include "interp/hosts/shared/lessons/intent.h"
#include "interp/hosts/shared/lessons/verdict.h"
#include "interp/hosts/shared/lessons/workspace.h"
#include "interp/values/list.h"

#include <string.h>

bool judge_prediction(Interp *interp, const Exercise *exercise, const Section *section,
                      const char *literal, bool *is_right) {
    Context *ctx = interp_context(interp);
    SCOPED_VALUE typed = run_quietly(interp, literal);
    bool is_one_size = section->answer->kind == ITEM_PREDICT_SHAPE && is_number(typed);
    SCOPED_VALUE yours =
        is_one_size ? list_of(ctx, 1, (Value[]){value_retain(typed)}) : value_retain(typed);
    SCOPED_TEXT difference = {0};
    *is_right = false;
    if (failed(yours)) return ctx->error.kind == ERROR_INVALID;
    if (!describe_difference(interp, &difference, yours, exercise->wanted.list->items[0]))
        return false;
    *is_right = difference.length == 0;
    return true;
}

Outcome prediction_take(Task *task, const char *entry) {
    Interp *interp = task->interp;
    const LessonItem *code = task->section->answer;
    Intent intent = intent_of(interp, entry);
    if (intent == INTENT_LOOK && strcmp(entry, code->text.bytes) != 0)
        return entry_run(interp, entry) == ENTRY_EXITED ? OUTCOME_QUIT : OUTCOME_OPEN;
    if (intent != INTENT_LITERAL)
        return open_if(say(interp, NULL, "Work this one out in your head, and write out the %s.",
                           code->kind == ITEM_PREDICT ? "value" : "shape"));
    bool is_right;
    if (!judge_prediction(interp, &task->exercise, task->section, entry, &is_right))
        return OUTCOME_ERROR;
    return is_right ? OUTCOME_SOLVED
                    : open_if(say(interp, NULL, "Not yet. Try again, or type hint."));
}
