#include "interp/hosts/shared/lessons/exercise.h"

#include "interp/hosts/shared/lessons/workspace.h"
#include "interp/values/dict.h"
#include "interp/values/list.h"

#include <stdio.h>

/* Turns the error of an item's code into one of the lesson. */
static bool blame(Context *ctx, const Lesson *lesson, const Item *item, const Item *given) {
    if (ctx->error.kind != ERROR_INVALID) return false;
    Error cause = ctx->error;
    char input[48] = "";
    if (given) snprintf(input, sizeof input, " on the @given of line %d", given->line);
    lesson_fail(ctx, lesson, item->line, "this code fails%s: %s", input, cause.message);
    return hint(ctx, "%s", cause.hint);
}

static bool run_examples(Interp *interp, const Lesson *lesson, const Section *section) {
    Context *ctx = interp_context(interp);
    for (const Item *item = section->first; item < section->end; item++) {
        if (item->kind != ITEM_SHOW && item->kind != ITEM_SHOW_ERROR) continue;
        SCOPED_VALUE value = run_quietly(interp, item->text.bytes);
        if (failed(value) && (item->kind == ITEM_SHOW || ctx->error.kind != ERROR_INVALID))
            return blame(ctx, lesson, item, NULL);
        if (!failed(value) && item->kind == ITEM_SHOW_ERROR)
            return lesson_fail(ctx, lesson, item->line,
                               "this code does not fail, so it takes @show");
    }
    return true;
}

static Value make_input(Interp *interp, const Lesson *lesson, const Item *given) {
    Context *ctx = interp_context(interp);
    if (!workspace_replace(interp, NONE)) return FAILED;
    SCOPED_VALUE value = given ? run_quietly(interp, given->text.bytes) : NONE;
    if (is_none(value)) return interp_variables(interp);
    if (failed(value)) {
        blame(ctx, lesson, given, NULL);
    } else {
        lesson_fail(ctx, lesson, given->line, "@given takes only assignments, such as x = [1, 2]");
    }
    return FAILED;
}

static bool add_input(Interp *interp, Exercise *exercise, const Lesson *lesson, const Item *given,
                      const Item *answer) {
    Context *ctx = interp_context(interp);
    if (!list_push(ctx, exercise->inputs, make_input(interp, lesson, given)) ||
        !exercise_enter(interp, exercise, exercise->inputs.list->count - 1))
        return false;
    Value wanted = run_quietly(interp, answer->text.bytes);
    if (failed(wanted)) return blame(ctx, lesson, answer, given);
    if (is_none(wanted))
        return lesson_fail(ctx, lesson, answer->line,
                           "@answer must end in an expression that has a value");
    return list_push(ctx, exercise->wanted, wanted);
}

bool exercise_prepare(Interp *interp, Exercise *exercise, const Lesson *lesson,
                      const Section *section) {
    Context *ctx = interp_context(interp);
    if (!workspace_replace(interp, NONE) || !run_examples(interp, lesson, section)) return false;
    *exercise = (Exercise){interp_variables(interp), list_new(ctx, 0), list_new(ctx, 0)};
    if (failed(exercise->shared) || failed(exercise->inputs) || failed(exercise->wanted))
        return false;
    const Item *given = section_next(section, ITEM_GIVEN, NULL);
    if (section->task && !given && !add_input(interp, exercise, lesson, NULL, section->answer))
        return false;
    for (; given; given = section_next(section, ITEM_GIVEN, given))
        if (!add_input(interp, exercise, lesson, given, section->answer)) return false;
    return workspace_replace(interp, NONE);
}

bool exercise_enter(Interp *interp, const Exercise *exercise, int64_t input) {
    return workspace_replace(interp, exercise->shared) &&
           workspace_add(interp, exercise->inputs.list->items[input]);
}

void exercise_free(Exercise *exercise) {
    value_release(exercise->shared);
    value_release(exercise->inputs);
    value_release(exercise->wanted);
}
