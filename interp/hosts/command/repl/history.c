/* In the file, each entry follows a line of `#` and the time, as in Readline's own format. A line
 * of an entry that looks like such a stamp gets one more `#`. Readline's reader is not used, since
 * it splits an entry at any `#1` and drops its empty lines. */
#include "interp/hosts/command/repl/history.h"

#include "ops/formats/io/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include <readline/history.h>

/* The file is cut back to this many entries once it has twice as many. */
enum { KEPT_ENTRIES = 5000 };

bool state_file_path(const char *name, Text *path) {
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (state && state[0] == '/') {
        text_printf(path, "%s/tsr/%s", state, name);
    } else if (home && home[0]) {
        text_printf(path, "%s/.local/state/tsr/%s", home, name);
    }
    return path->length > 0 && make_parent_folders(path->bytes, 0700);
}

/* How many `#` stand before the time, or 0 if the line does not look like a stamp. */
static size_t stamp_marks(const char *line) {
    enum { FEWEST_DIGITS = 9 };
    size_t marks = strspn(line, "#"), digits = strspn(line + marks, "0123456789");
    return digits >= FEWEST_DIGITS && strchr("\n", line[marks + digits]) ? marks : 0;
}

static void add_record(Text *out, const char *entry) {
    text_printf(out, "#%010lld\n", (long long)time(NULL));
    for (const char *line = entry, *end; *line; line = end + (*end == '\n')) {
        end = strchrnul(line, '\n');
        text_printf(out, "%s%.*s\n", stamp_marks(line) ? "#" : "", (int)(end - line), line);
    }
}

static bool append_to(const char *path, const Text *records) {
    int file = records->failed ? -1 : open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0) return false;
    bool is_whole = write(file, records->bytes, records->length) == records->length;
    return close(file) == 0 && is_whole;
}

/* Adds the text to Readline's history, without the blanks at its end. False if it is empty or
 * repeats the last. */
static bool add_entry(Text *text) {
    while (text->length > 0 && strchr(" \t\r\n", text->bytes[text->length - 1]))
        text->bytes[--text->length] = '\0';
    const HIST_ENTRY *last = history_get(history_base + history_length - 1);
    if (text->length == 0 || (last && strcmp(last->line, text->bytes) == 0)) return false;
    add_history(text->bytes);
    return true;
}

/* Before the first stamp, each line is an entry. */
static void read_entries(FILE *file) {
    SCOPED_TEXT entry = {0};
    char *line = NULL;
    size_t capacity = 0;
    for (bool is_stamped = false; getline(&line, &capacity, file) > 0;) {
        size_t marks = stamp_marks(line);
        if (marks == 1 || !is_stamped) {
            add_entry(&entry);
            text_free(&entry);
        }
        is_stamped |= marks == 1;
        if (marks != 1) text_add(&entry, line + (marks > 1));
    }
    add_entry(&entry);
    free(line);
}

static void keep_newest(const char *path) {
    SCOPED_TEXT records = {0};
    SCOPED_TEXT temporary = {0};
    char target[PATH_MAX];
    if (!realpath(path, target)) return;
    for (int i = history_length - KEPT_ENTRIES; i < history_length; i++)
        add_record(&records, history_get(history_base + i)->line);
    text_printf(&temporary, "%s.%d", target, getpid());
    if (temporary.failed) return;
    if (!append_to(temporary.bytes, &records) || rename(temporary.bytes, target) != 0)
        unlink(temporary.bytes);
}

void history_load(void) {
    using_history();
    SCOPED_TEXT path = {0};
    FILE *file = state_file_path("history", &path) ? fopen(path.bytes, "re") : NULL;
    if (!file) return;
    read_entries(file);
    fclose(file);
    if (history_length >= 2 * KEPT_ENTRIES) keep_newest(path.bytes);
}

void history_remember(const char *entry) {
    SCOPED_TEXT text = {0};
    SCOPED_TEXT record = {0};
    SCOPED_TEXT path = {0};
    text_add(&text, entry);
    if (!add_entry(&text) || !state_file_path("history", &path)) return;
    add_record(&record, text.bytes);
    append_to(path.bytes, &record);
}
