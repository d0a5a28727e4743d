#include "interp/hosts/shared/lessons/progress.h"

#include "interp/print/unicode.h"

#include <string.h>

bool progress_restore(Progress *progress, const char *text, size_t length) {
    text_free(&progress->lines);
    if (length > 0 && strncmp(text, PROGRESS_HEADER, strlen(PROGRESS_HEADER)) != 0) return false;
    text_add_bytes(&progress->lines, text, length);
    return true;
}

/* With the line end before it, so that a search finds only whole lines. */
static void add_entry(Text *out, const char *key, int task) {
    text_printf(out, "\n%d ", task);
    print_harmless(out, key, strlen(key), "");
    text_add(out, "\n");
}

void progress_add(Context *ctx, Progress *progress, const char *key, int task) {
    if (progress_has(progress, key, task)) return;
    Text *lines = &progress->lines;
    SCOPED_TEXT entry = {0};
    add_entry(&entry, key, task);
    if (lines->length == 0) text_add(lines, PROGRESS_HEADER);
    if (entry.failed || lines->failed) return;
    text_add(lines, entry.bytes + (lines->bytes[lines->length - 1] == '\n'));
    if (progress->keep) progress->keep(ctx, progress, entry.bytes + 1);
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
