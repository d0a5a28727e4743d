#include "interp/hosts/command/progress_file.h"

#include "interp/hosts/command/repl/history.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const char FILE_NAME[] = "progress";

static void give_up(Context *ctx, Progress *progress, const Text *path, const char *cause) {
    progress->keep = NULL;
    warn_user(ctx, "progress lasts only for this run: %s%s%s", text_string(path),
              path->length ? ": " : "", cause);
}

/* Mends a last line that has lost its end. */
static bool append(const char *path, const char *line) {
    FILE *file = fopen(path, "a+e");
    if (!file) return false;
    bool is_empty = fseek(file, -1, SEEK_END) != 0;
    const char *lead = is_empty ? PROGRESS_HEADER : fgetc(file) == '\n' ? "" : "\n";
    bool ok = fseek(file, 0, SEEK_END) == 0 && fprintf(file, "%s%s", lead, line) >= 0;
    return fclose(file) == 0 && ok;
}

static void keep(Context *ctx, Progress *progress, const char *line) {
    SCOPED_TEXT path = {0};
    if (!state_file_path(FILE_NAME, &path) || !append(path.bytes, line))
        give_up(ctx, progress, &path, path.length ? strerror(errno) : "HOME is not set");
}

void progress_file_attach(Context *ctx, Progress *progress) {
    SCOPED_TEXT path = {0};
    SCOPED_TEXT stored = {0};
    FILE *file = state_file_path(FILE_NAME, &path) ? fopen(path.bytes, "re") : NULL;
    char chunk[4096];
    for (size_t count; file && (count = fread(chunk, 1, sizeof chunk, file)) > 0;)
        text_add_bytes(&stored, chunk, count);
    if (file) fclose(file);
    progress->keep = keep;
    if (!progress_restore(progress, text_string(&stored), stored.length))
        give_up(ctx, progress, &path, "its format is not one that this tsr knows");
}
