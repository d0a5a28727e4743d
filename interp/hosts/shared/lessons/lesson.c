#include "interp/hosts/shared/lessons/lesson.h"

#include "ops/base/memory.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const DIRECTIVES[ITEM_KIND_COUNT] = {
    "",       "@lesson-format", "@title", "@show",   "@show-error", "@task",
    "@given", "@hint",          "@mend",  "@answer", "@predict",    "@predict-shape"};

static const char BLANKS[] = " \t";

bool lesson_fail(Context *ctx, const Lesson *lesson, int line, const char *format, ...) {
    va_list args;
    va_start(args, format);
    fail_with_list(ctx, format, args);
    va_end(args);
    return fail(ctx, "%s:%d: %s", lesson->name, line, ctx->error.message);
}

/* ---- From lines to items ---- */

static bool add_item(Context *ctx, Lesson *lesson, LessonItemKind kind, int line,
                     const char *text) {
    if (!memory_reserve(ctx, &lesson->items, &lesson->capacity, lesson->count + 1,
                        sizeof(LessonItem)))
        return false;
    LessonItem *item = &lesson->items[lesson->count++];
    *item = (LessonItem){.kind = kind, .line = line};
    text_add(&item->text, text);
    return text_check(ctx, &item->text);
}

static bool fail_no_format(Context *ctx, const Lesson *lesson, int line) {
    lesson_fail(ctx, lesson, line, "this is not a lesson: it does not start with @lesson-format");
    return hint(ctx, "the first line of a lesson is: @lesson-format %d", LESSON_FORMAT);
}

/* This comes before any other complaint, since a later format may have other directives. */
static bool check_format(Context *ctx, Lesson *lesson, int line, const char *text) {
    char *end;
    long format = strtol(text, &end, 10);
    if (*end || format < 1)
        return lesson_fail(ctx, lesson, line, "@lesson-format takes a number, such as %d",
                           LESSON_FORMAT);
    lesson->format = (int)format;
    if (format <= LESSON_FORMAT) return true;
    lesson_fail(ctx, lesson, line, "this lesson is in format %ld, and this tsr reads up to %d",
                format, LESSON_FORMAT);
    return hint(ctx, "it needs a later release of tsr");
}

static bool add_directive(Context *ctx, Lesson *lesson, int line, const char *text) {
    size_t length = strcspn(text, BLANKS);
    const char *rest = text + length + strspn(text + length, BLANKS);
    LessonItemKind kind = ITEM_FORMAT;
    while (kind < ITEM_KIND_COUNT &&
           (strlen(DIRECTIVES[kind]) != length || strncasecmp(text, DIRECTIVES[kind], length) != 0))
        kind++;
    if (lesson->count == 0 && kind != ITEM_FORMAT) return fail_no_format(ctx, lesson, line);
    if (kind == ITEM_FORMAT && !check_format(ctx, lesson, line, rest)) return false;
    if (kind == ITEM_KIND_COUNT) {
        lesson_fail(ctx, lesson, line, "unknown directive %.*s", (int)min_int(length, 40), text);
        return hint(ctx, "there are @title, @show, @show-error, @task, @given, @hint, @mend, "
                         "@answer, @predict and @predict-shape");
    }
    /* So that an older tsr tells a learner to update, and not that the lesson is wrong. */
    if (lesson->format < 2 && (kind == ITEM_MEND || kind > ITEM_ANSWER))
        return lesson_fail(ctx, lesson, line, "%s needs @lesson-format 2", DIRECTIVES[kind]);
    return add_item(ctx, lesson, kind, line, rest);
}

/* An indented line goes on with the directive above it. Code keeps all but two of its blanks. */
static bool continue_item(Context *ctx, LessonItem *item, const char *text) {
    int64_t blanks = (int64_t)strspn(text, BLANKS);
    bool is_words = item->kind == ITEM_TITLE || item->kind == ITEM_TASK || item->kind == ITEM_HINT;
    if (item->text.length > 0) text_add(&item->text, is_words ? " " : "\n");
    text_add(&item->text, text + (is_words ? blanks : min_int(blanks, 2)));
    return text_check(ctx, &item->text);
}

static bool add_line(Context *ctx, Lesson *lesson, int line, const char *text) {
    LessonItem *last = lesson->count ? &lesson->items[lesson->count - 1] : NULL;
    if (text[0] == '#' || (!last && !text[0])) return true;
    if (text[0] == '@' && isalpha((unsigned char)text[1]))
        return add_directive(ctx, lesson, line, text);
    if (!last) return fail_no_format(ctx, lesson, line);
    if (last->kind > ITEM_FORMAT && isblank((unsigned char)text[0]))
        return continue_item(ctx, last, text);
    return add_item(ctx, lesson, ITEM_PROSE, line, text);
}

static bool add_lines(Context *ctx, Lesson *lesson, const char *at, const char *end) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (end - at >= 3 && memcmp(at, byte_order_mark, 3) == 0) at += 3;
    for (int line = 1; at < end; line++) {
        const char *newline = memchr(at, '\n', end - at), *stop = newline ? newline : end;
        if (memchr(at, '\0', stop - at))
            return lesson_fail(ctx, lesson, line, "a lesson must be UTF-8 text");
        while (stop > at && isspace((unsigned char)stop[-1])) stop--;
        SCOPED_TEXT text = {0};
        text_add_bytes(&text, at, stop - at);
        if (!text_check(ctx, &text) || !add_line(ctx, lesson, line, text_string(&text)))
            return false;
        at = newline ? newline + 1 : end;
    }
    return lesson->count > 0 || fail_no_format(ctx, lesson, 1);
}

/* ---- Their order ---- */

static bool fail_no_answer(Context *ctx, const Lesson *lesson, const LessonItem *task) {
    lesson_fail(ctx, lesson, task->line, "this @task has no @answer");
    return hint(ctx, "a task is @task, then its @given and @hint lines, then @answer or @predict");
}

static bool check_item(Context *ctx, Lesson *lesson, const LessonItem *item,
                       const LessonItem **task) {
    const char *directive = DIRECTIVES[item->kind];
    if (item->text.length == 0)
        return item->kind == ITEM_PROSE ||
               lesson_fail(ctx, lesson, item->line, "%s has nothing after it", directive);
    if (*task && item->kind == ITEM_PROSE) {
        lesson_fail(ctx, lesson, item->line,
                    "prose cannot stand inside a task, before its @answer");
        return hint(ctx, "indent a line to go on with the directive above it");
    }
    if (*task && item->kind <= ITEM_TASK) return fail_no_answer(ctx, lesson, *task);
    if (!*task && item->kind > ITEM_TASK)
        return lesson_fail(ctx, lesson, item->line,
                           "%s must follow a @task, and @answer comes last", directive);
    if ((item->kind == ITEM_TITLE && lesson->title) ||
        (item->kind == ITEM_FORMAT && item != lesson->items))
        return lesson_fail(ctx, lesson, item->line, "a lesson has only one %s", directive);
    if (item->kind == ITEM_TITLE) lesson->title = item->text.bytes;
    if (item->kind == ITEM_TASK || item->kind >= ITEM_ANSWER)
        *task = item->kind == ITEM_TASK ? item : NULL;
    lesson->task_count += item->kind == ITEM_TASK;
    return true;
}

static bool check_task(Context *ctx, const Lesson *lesson, const Section *section) {
    const LessonItem *given = section_next(section, ITEM_GIVEN, NULL);
    const LessonItem *second_given = given ? section_next(section, ITEM_GIVEN, given) : NULL;
    const LessonItem *broken = section->broken;
    if (is_prediction(section) && second_given)
        return lesson_fail(ctx, lesson, second_given->line, "a prediction has only one @given");
    if (broken && (is_prediction(section) || section_next(section, ITEM_MEND, broken)))
        return lesson_fail(ctx, lesson, broken->line, "a task has one @mend, and then an @answer");
    return true;
}

bool lesson_parse(Context *ctx, Lesson *lesson, const char *name, const char *text, size_t length) {
    lesson->name = name;
    if (!add_lines(ctx, lesson, text, text + length)) return false;
    const LessonItem *task = NULL;
    for (int64_t i = 0; i < lesson->count; i++)
        if (!check_item(ctx, lesson, &lesson->items[i], &task)) return false;
    if (task) return fail_no_answer(ctx, lesson, task);
    for (Section section = {0}; lesson_next_section(lesson, &section);)
        if (!check_task(ctx, lesson, &section)) return false;
    return lesson->title ||
           lesson_fail(ctx, lesson, lesson->items[0].line, "this lesson has no @title");
}

bool lesson_read(Context *ctx, Lesson *lesson, const char *path) {
    SCOPED_MEMORY char *text = memory_alloc(ctx, MAX_LESSON_BYTES + 1, 1);
    if (!text) return false;
    FILE *file = fopen(path, "rbe");
    size_t length = file ? fread(text, 1, MAX_LESSON_BYTES + 1, file) : 0;
    int problem = !file || ferror(file) ? errno : 0;
    if (file) fclose(file);
    if (problem) return fail(ctx, "cannot read %s: %s", path, strerror(problem));
    if (length > MAX_LESSON_BYTES)
        return fail(ctx, "%s is not a lesson: it is larger than 1 MB", path);
    return lesson_parse(ctx, lesson, path, text, length);
}

void lesson_free(Lesson *lesson) {
    for (int64_t i = 0; i < lesson->count; i++) text_free(&lesson->items[i].text);
    memory_free(lesson->items);
}

/* ---- Sections ---- */

bool lesson_next_section(const Lesson *lesson, Section *section) {
    const LessonItem *item = section->end ? section->end : lesson->items,
                     *end = lesson->items + lesson->count;
    *section = (Section){.first = item, .number = section->number + 1};
    for (; item < end && !section->answer; item++) {
        if (item->kind == ITEM_TASK) section->task = item;
        if (item->kind == ITEM_MEND && !section->broken) section->broken = item;
        if (item->kind >= ITEM_ANSWER) section->answer = item;
    }
    section->end = item;
    return section->first < end;
}

const LessonItem *section_next(const Section *section, LessonItemKind kind,
                               const LessonItem *previous) {
    for (const LessonItem *item = previous ? previous + 1 : section->first; item < section->end;
         item++)
        if (item->kind == kind) return item;
    return NULL;
}
