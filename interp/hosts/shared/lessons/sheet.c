#include "interp/hosts/shared/lessons/sheet.h"

#include "interp/hosts/shared/lessons/intent.h"
#include "interp/hosts/shared/lessons/prediction.h"
#include "interp/hosts/shared/openings.h"
#include "interp/print/unicode.h"
#include "interp/values/list.h"

#include <ctype.h>
#include <stdlib.h>

/* ---- A blank sheet ---- */

static void add_comment(Text *out, const char *label, const LessonItem *item) {
    if (!item) return;
    for (const char *line = item->text.bytes, *end; *line; line = end + (*end == '\n')) {
        end = strchrnul(line, '\n');
        text_printf(out, "#   %-8s ", line == item->text.bytes ? label : "");
        print_harmless(out, line, end - line, "\t");
        text_add(out, "\n");
    }
}

void sheet_add_blank(Text *out, const Lesson *lesson) {
    text_add(out, "# Answers to: ");
    print_harmless(out, lesson->title, strlen(lesson->title), "");
    text_add(out, "\n# Write each under its task, and end it in an expression. Do not assign what "
                  "is given.\n");
    for (Section section = {0}; lesson_next_section(lesson, &section) && section.task;) {
        text_printf(out, "\n# Task %d: ", section.number);
        print_harmless(out, section.task->text.bytes, section.task->text.length, "");
        text_add(out, "\n");
        add_comment(out, "given:", section_next(&section, ITEM_GIVEN, NULL));
        add_comment(out, "mend:", section.broken);
        if (is_prediction(&section))
            add_comment(out, section.answer->kind == ITEM_PREDICT ? "value of" : "shape of",
                        section.answer);
        text_add(out, "\n");
    }
}

/* ---- Reading ---- */

/* The number in `# Task 2`, which any words may follow, or in `# 2.` alone. Else 0. */
static long heading_number(const char *line) {
    line += strspn(line, " \t");
    if (*line != '#') return 0;
    line += strspn(line, "#%*-= \t");
    bool is_named = strncasecmp(line, "task", 4) == 0;
    if (is_named) line += 4 + strspn(line + 4, "# \t");
    if (!isdigit((unsigned char)*line)) return 0;
    char *end;
    long number = strtol(line, &end, 10);
    return is_named || !end[strspn(end, ".:) \t\r")] ? number : 0;
}

bool sheet_add_answer(Text *out, Bytes sheet, int task) {
    bool is_found = false;
    for (long present = PRELUDE; sheet.length > 0;) {
        const char *newline = memchr(sheet.start, '\n', sheet.length);
        SCOPED_TEXT line = {0};
        text_append(&line, bytes_between(sheet.start, newline ? newline : bytes_end(sheet)));
        out->failed |= line.failed;
        sheet = newline ? bytes_between(newline + 1, bytes_end(sheet)) : bytes_of("");
        long number = heading_number(text_string(&line));
        present = number > 0 ? number : present;
        is_found |= present == task;
        if (present == task && number == 0) text_printf(out, "%s\n", text_string(&line));
    }
    return is_found;
}

/* ---- Judging ---- */

static bool judge_guess(Interp *interp, Text *fault, const char *answer, const Section *section,
                        const Exercise *exercise) {
    bool is_written_out = intent_of(interp, answer) == INTENT_LITERAL, is_right = false;
    if (is_written_out && !judge_prediction(interp, exercise, section, answer, &is_right))
        return false;
    if (!is_right) text_add(fault, is_written_out ? "wrong" : "not a value that is written out");
    return true;
}

static bool judge_code(Interp *interp, Text *fault, Bytes sheet, const char *answer,
                       const Exercise *exercise) {
    Context *ctx = interp_context(interp);
    SCOPED_TEXT prelude = {0};
    SCOPED_FINDING finding = {0};
    sheet_add_answer(&prelude, sheet, PRELUDE);
    SCOPED_VALUE work = list_of(ctx, 1, (Value[]){value_of_text(ctx, &prelude)});
    if (failed(work) || !exercise_judge(interp, exercise, work, answer, &finding)) return false;
    if (finding.is_right) return true;
    if (is_none(finding.yours)) {
        text_add(fault, "ends in no expression");
        return true;
    }
    text_add(fault, failed(finding.yours) ? "fails" : "wrong");
    if (finding.input > 0) text_printf(fault, " on input %d", (int)finding.input + 1);
    if (failed(finding.yours)) text_printf(fault, " (%s)", ctx->error.message);
    return true;
}

bool sheet_judge(Interp *interp, Text *fault, Bytes sheet, const Section *section,
                 const Exercise *exercise) {
    SCOPED_TEXT answer = {0};
    sheet_add_answer(&answer, sheet, section->number);
    if (!text_check(interp_context(interp), &answer)) return false;
    if (!find_openings(text_string(&answer)).last_mark) {
        text_add(fault, "no answer");
        return true;
    }
    return is_prediction(section) ? judge_guess(interp, fault, answer.bytes, section, exercise)
                                  : judge_code(interp, fault, sheet, answer.bytes, exercise);
}
