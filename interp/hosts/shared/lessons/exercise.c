#include "interp/hosts/shared/lessons/exercise.h"

#include "interp/hosts/shared/lessons/intent.h"
#include "interp/hosts/shared/lessons/verdict.h"
#include "interp/hosts/shared/lessons/workspace.h"
#include "interp/hosts/shared/output.h"
#include "interp/values/dict.h"
#include "interp/values/list.h"
#include "interp/values/tagged.h"

#include <stdio.h>

/* Turns the error of an item's code into one of the lesson. */
static bool blame(Context *ctx, const Lesson *lesson, const LessonItem *item,
                  const LessonItem *given) {
    if (ctx->error.kind != ERROR_INVALID) return false;
    Error cause = ctx->error;
    char input[48] = "";
    if (given) snprintf(input, sizeof input, " on the @given of line %d", given->line);
    lesson_fail(ctx, lesson, item->line, "this code fails%s: %s", input, cause.message);
    return hint(ctx, "%s", cause.hint);
}

static bool run_examples(Interp *interp, const Lesson *lesson, const Section *section) {
    Context *ctx = interp_context(interp);
    for (const LessonItem *item = section->first; item < section->end; item++) {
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

static Value make_input(Interp *interp, const Lesson *lesson, const LessonItem *given) {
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

static Value shape_to_predict(Context *ctx, const Lesson *lesson, const LessonItem *answer,
                              Value value) {
    if (is_tagged(value)) value = codes_value(value.tagged);
    if (has_axes(value) || is_number(value)) {
        Shape shape = value_shape(value);
        return value_of_shape(ctx, &shape);
    }
    lesson_fail(ctx, lesson, answer->line, "this code gives %s, which has no shape",
                describe(value).text);
    return FAILED;
}

static bool add_input(Interp *interp, Exercise *exercise, const Lesson *lesson,
                      const LessonItem *given, const LessonItem *answer) {
    Context *ctx = interp_context(interp);
    if (!list_push(ctx, exercise->inputs, make_input(interp, lesson, given)) ||
        !exercise_enter(interp, exercise, exercise->inputs.list->count - 1))
        return false;
    SCOPED_VALUE wanted = run_quietly(interp, answer->text.bytes);
    if (failed(wanted)) return blame(ctx, lesson, answer, given);
    if (is_none(wanted))
        return lesson_fail(ctx, lesson, answer->line,
                           "%s must end in an expression that has a value",
                           answer->kind == ITEM_ANSWER ? "@answer" : "the code to predict");
    return list_push(ctx, exercise->wanted,
                     answer->kind == ITEM_PREDICT_SHAPE
                         ? shape_to_predict(ctx, lesson, answer, wanted)
                         : value_retain(wanted));
}

static bool check_predictable(Interp *interp, const Exercise *exercise, const Lesson *lesson,
                              const LessonItem *code) {
    Context *ctx = interp_context(interp);
    SCOPED_TEXT written = {0};
    Value wanted = exercise->wanted.list->items[0];
    return format_shown(interp, &written, wanted, false, &(Console){0}) &&
           (intent_of(interp, written.bytes) == INTENT_LITERAL ||
            lesson_fail(ctx, lesson, code->line, "this code gives %s, which cannot be written out",
                        describe(wanted).text));
}

static bool check_broken(Interp *interp, const Exercise *exercise, const Lesson *lesson,
                         const LessonItem *broken) {
    SCOPED_FINDING finding = {0};
    return exercise_judge(interp, exercise, NONE, broken->text.bytes, &finding) &&
           (!finding.is_right ||
            lesson_fail(interp_context(interp), lesson, broken->line,
                        "this code is right for every @given, so there is nothing to mend"));
}

bool exercise_prepare(Interp *interp, Exercise *exercise, const Lesson *lesson,
                      const Section *section) {
    Context *ctx = interp_context(interp);
    if (!workspace_replace(interp, NONE) || !run_examples(interp, lesson, section)) return false;
    *exercise = (Exercise){interp_variables(interp), list_new(ctx, 0), list_new(ctx, 0)};
    if (failed(exercise->shared) || failed(exercise->inputs) || failed(exercise->wanted))
        return false;
    const LessonItem *given = section_next(section, ITEM_GIVEN, NULL);
    if (section->task && !given && !add_input(interp, exercise, lesson, NULL, section->answer))
        return false;
    for (; given; given = section_next(section, ITEM_GIVEN, given))
        if (!add_input(interp, exercise, lesson, given, section->answer)) return false;
    if (is_prediction(section) && !check_predictable(interp, exercise, lesson, section->answer))
        return false;
    return (!section->broken || check_broken(interp, exercise, lesson, section->broken)) &&
           workspace_replace(interp, NONE);
}

bool rehearse_lesson(Interp *interp, const Lesson *lesson) {
    for (Section section = {0}; lesson_next_section(lesson, &section);) {
        SCOPED_EXERCISE exercise = {0};
        if (!exercise_prepare(interp, &exercise, lesson, &section)) return false;
    }
    return true;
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

/* ---- Judging ---- */

/* An earlier entry that fails on this input is passed over, as at the prompt. */
static Value replay(Interp *interp, Value work, const char *answer) {
    for (int64_t i = 0; !is_none(work) && i < work.list->count; i++) {
        SCOPED_VALUE value = run_quietly(interp, work.list->items[i].string->bytes);
        if (failed(value) && interp_context(interp)->error.kind != ERROR_INVALID) return FAILED;
    }
    return run_quietly(interp, answer);
}

bool exercise_judge(Interp *interp, const Exercise *exercise, Value work, const char *answer,
                    Finding *finding) {
    for (; finding->input < exercise->inputs.list->count; finding->input++) {
        if (!exercise_enter(interp, exercise, finding->input)) return false;
        value_release(finding->yours);
        finding->yours = replay(interp, work, answer);
        if (failed(finding->yours)) return interp_context(interp)->error.kind == ERROR_INVALID;
        if (!describe_difference(interp, &finding->difference, finding->yours,
                                 exercise->wanted.list->items[finding->input]))
            return false;
        if (finding->difference.length > 0) return true;
    }
    finding->is_right = true;
    return true;
}

void finding_free(Finding *finding) {
    value_release(finding->yours);
    text_free(&finding->difference);
}
