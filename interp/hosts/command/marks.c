#include "interp/hosts/command/marks.h"

#include "interp/hosts/command/examiner.h"
#include "interp/hosts/command/file_commands.h"
#include "interp/hosts/command/learn.h"
#include "interp/print/print.h"
#include "interp/values/dict.h"
#include "interp/values/list.h"
#include "ops/base/memory.h"
#include "ops/formats/io/blame.h"

#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <sys/stat.h>

typedef struct {
    Interp *interp;
    Context *ctx;
    Lesson lesson;
    Exercise *exercises; /* One for each task. */
    Value table;         /* Lists: the files, one for each task, the totals and the notes. */
} Marking;

static void marking_free(Marking *marking) {
    for (int i = 0; marking->exercises && i < marking->lesson.task_count; i++)
        exercise_free(&marking->exercises[i]);
    memory_free(marking->exercises);
    value_release(marking->table);
    lesson_free(&marking->lesson);
}

static bool add_column(Marking *marking, const char *name) {
    return dict_set_name(marking->ctx, marking->table, name, list_new(marking->ctx, 0));
}

static bool add_cell(Marking *marking, int64_t column, Value cell) {
    return list_push(marking->ctx, marking->table.dict->entries[column].value, cell);
}

static bool prepare(Marking *marking) {
    const Lesson *lesson = &marking->lesson;
    marking->exercises = memory_zeroed(marking->ctx, lesson->task_count, sizeof(Exercise));
    if (!marking->exercises || failed(marking->table = dict_new(marking->ctx)) ||
        !add_column(marking, "file"))
        return false;
    for (Section section = {0}; lesson_next_section(lesson, &section) && section.task;) {
        char name[32];
        snprintf(name, sizeof name, "task%d", section.number);
        if (!add_column(marking, name) ||
            !exercise_prepare(marking->interp, &marking->exercises[section.number - 1], lesson,
                              &section))
            return false;
    }
    return add_column(marking, "total") && add_column(marking, "notes");
}

/* ---- One file ---- */

static bool has_any_heading(const Marking *marking, Bytes sheet) {
    for (int task = 1; task <= marking->lesson.task_count; task++) {
        SCOPED_TEXT unused = {0};
        if (sheet_add_answer(&unused, sheet, task)) return true;
    }
    return false;
}

/* The result owns the sheet's text. The error says why the file is no sheet. */
static Input *open_sheet(const Marking *marking, const FTSENT *entry, Bytes *sheet) {
    Context *ctx = marking->ctx;
    if (entry->fts_info != FTS_F) return fail_null(ctx, "it is not a file that can be read");
    if (entry->fts_statp->st_size > MAX_LESSON_BYTES)
        return fail_null(ctx, "it is larger than 1 MB");
    SCOPED_INPUT file = input_open(ctx, entry->fts_path, false);
    SCOPED_INPUT text = file ? input_decode(ctx, file, NULL, sheet) : NULL;
    if (!text) return NULL;
    if (!has_any_heading(marking, *sheet)) return fail_null(ctx, "it has no line such as # Task 1");
    return input_retain(text);
}

static bool mark_file(Marking *marking, const FTSENT *entry, const char *name) {
    Context *ctx = marking->ctx;
    Bytes sheet = {0};
    SCOPED_TEXT notes = {0};
    SCOPED_TEXT shown_name = {0};
    SCOPED_INPUT file = open_sheet(marking, entry, &sheet);
    if (!file && !error_is_local(ctx)) return false;
    if (!file) text_printf(&notes, "not marked: %s", ctx->error.message);
    int total = 0, tasks = marking->lesson.task_count;
    for (Section section = {0}; lesson_next_section(&marking->lesson, &section) && section.task;) {
        SCOPED_TEXT fault = {0};
        if (file && !(examine(marking->interp, &fault, file, sheet, &section,
                              &marking->exercises[section.number - 1]) &&
                      text_check(ctx, &fault)))
            return false;
        if (fault.length > 0)
            text_printf(&notes, "%s%d: %s", notes.length ? "; " : "", section.number, fault.bytes);
        int mark = file && fault.length == 0;
        total += mark;
        if (!add_cell(marking, section.number, value_int(mark))) return false;
    }
    text_append_visibly(&shown_name, bytes_of(name));
    return add_cell(marking, 0, value_of_text(ctx, &shown_name)) &&
           add_cell(marking, tasks + 1, value_int(total)) &&
           add_cell(marking, tasks + 2, value_of_text(ctx, &notes));
}

/* ---- The folder ---- */

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcasecmp((*a)->fts_name, (*b)->fts_name);
}

/* Hidden files, editors' backups, what macOS adds to an archive, and the lesson itself. */
static bool is_clutter(const FTSENT *entry) {
    Bytes name = bytes_of(entry->fts_name);
    return name.start[0] == '.' || bytes_have_suffix(name, "~") || bytes_are(name, "__MACOSX") ||
           bytes_have_suffix(name, ".lesson");
}

static bool mark_entry(Marking *marking, FTS *walk, FTSENT *entry, const char *folder) {
    if (entry->fts_level == 0 && entry->fts_errno)
        return fail(marking->ctx, "cannot read %s: %s", folder, strerror(entry->fts_errno));
    if (entry->fts_level > 0 && is_clutter(entry)) {
        fts_set(walk, entry, FTS_SKIP);
        return true;
    }
    if (entry->fts_info == FTS_D || entry->fts_info == FTS_DP) return true;
    const char *inside = entry->fts_path + strlen(folder);
    return mark_file(marking, entry, entry->fts_level ? inside + (*inside == '/') : folder);
}

static bool mark_folder(Marking *marking, char *folder) {
    FTS *walk = fts_open((char *[]){folder, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    if (!walk) return fail(marking->ctx, "cannot read %s: %s", folder, strerror(errno));
    bool ok = true;
    for (FTSENT *entry; ok && (entry = fts_read(walk));)
        ok = mark_entry(marking, walk, entry, folder);
    fts_close(walk);
    return ok && (marking->table.dict->entries[0].value.list->count > 0 ||
                  fail(marking->ctx, "there are no files in %s", folder));
}

bool run_marking(Interp *interp, const Options *options) {
    __attribute__((cleanup(marking_free)))
    Marking marking = {.interp = interp, .ctx = interp_context(interp)};
    SCOPED_TEXT out = {0};
    if (!read_chosen_lesson(marking.ctx, &marking.lesson, options->operands[0]) ||
        !prepare(&marking))
        return false;
    if (options->count == 1) {
        sheet_add_blank(&out, &marking.lesson);
        return interp_write(interp, STREAM_OUT, &out);
    }
    if (!mark_folder(&marking, options->operands[1])) return false;
    if (options->format) return write_value_as(interp, marking.table, options);
    if (!print_table(marking.ctx, &out, marking.table, interp_console(interp))) return false;
    text_add(&out, "\n");
    return interp_write(interp, STREAM_OUT, &out);
}
