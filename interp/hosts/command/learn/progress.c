#include "interp/hosts/command/learn/progress.h"

#include "interp/hosts/command/repl/history.h"
#include "interp/print/unicode.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const char FILE_NAME[] = "progress", HEADER[] = "tsr-progress 1\n";

static void give_up(Context *ctx, Progress *progress, const Text *path, const char *cause) {
    progress->is_kept = false;
    warn_user(ctx, "progress lasts only for this run: %s%s%s", text_string(path),
              path->length ? ": " : "", cause);
}

void progress_load(Context *ctx, Progress *progress) {
    SCOPED_TEXT path = {0};
    progress->is_kept = true;
    FILE *file = state_file_path(FILE_NAME, &path) ? fopen(path.bytes, "re") : NULL;
    char chunk[4096];
    for (size_t count; file && (count = fread(chunk, 1, sizeof chunk, file)) > 0;)
        text_add_bytes(&progress->lines, chunk, count);
    if (file) fclose(file);
    if (progress->lines.length == 0 || strncmp(progress->lines.bytes, HEADER, strlen(HEADER)) == 0)
        return;
    text_free(&progress->lines);
    give_up(ctx, progress, &path, "its format is not one that this tsr knows");
}

/* With the line end before it, so that a search finds only whole lines. */
static void add_entry(Text *out, const char *key, int task) {
    text_printf(out, "\n%d ", task);
    print_harmless(out, key, strlen(key), "");
    text_add(out, "\n");
}

/* Mends a last line that has lost its end. */
static bool append(const char *path, const char *line) {
    FILE *file = fopen(path, "a+e");
    if (!file) return false;
    bool is_empty = fseek(file, -1, SEEK_END) != 0;
    const char *lead = is_empty ? HEADER : fgetc(file) == '\n' ? "" : "\n";
    bool ok = fseek(file, 0, SEEK_END) == 0 && fprintf(file, "%s%s", lead, line) >= 0;
    return fclose(file) == 0 && ok;
}

void progress_add(Context *ctx, Progress *progress, const char *key, int task) {
    if (progress_has(progress, key, task)) return;
    SCOPED_TEXT entry = {0};
    SCOPED_TEXT path = {0};
    add_entry(&entry, key, task);
    text_add(&progress->lines, text_string(&entry));
    if (!progress->is_kept || entry.failed) return;
    if (!state_file_path(FILE_NAME, &path) || !append(path.bytes, entry.bytes + 1))
        give_up(ctx, progress, &path, path.length ? strerror(errno) : "HOME is not set");
}

bool progress_has(const Progress *progress, const char *key, int task) {
    SCOPED_TEXT entry = {0};
    add_entry(&entry, key, task);
    return !entry.failed &&
           memmem(text_string(&progress->lines), progress->lines.length, entry.bytes, entry.length);
}

int progress_count(const Progress *progress, const char *key, int task_count) {
    int count = 0;
    for (int task = 1; task <= task_count; task++) count += progress_has(progress, key, task);
    return count;
}

void progress_free(Progress *progress) {
    text_free(&progress->lines);
}
