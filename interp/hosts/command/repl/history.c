#include "interp/hosts/command/repl/history.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <readline/history.h>

/* The file is cut back to this many entries once it has twice as many. */
enum { KEPT_ENTRIES = 5000 };

static bool make_folders(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        bool exists = mkdir(path, 0700) == 0 || errno == EEXIST;
        *slash = '/';
        if (!exists) return false;
    }
    return true;
}

bool state_file_path(const char *name, Text *path) {
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (state && state[0] == '/') {
        text_printf(path, "%s/tsr/%s", state, name);
    } else if (home && home[0]) {
        text_printf(path, "%s/.local/state/tsr/%s", home, name);
    }
    return path->length > 0 && make_folders(path->bytes);
}

void history_load(void) {
    /* The time stamps mark where an entry of several lines starts. */
    history_write_timestamps = history_multiline_entries = 1;
    history_comment_char = '#';
    using_history();
    SCOPED_TEXT path = {0};
    if (!state_file_path("history", &path) || read_history(path.bytes) != 0) return;
    if (history_length < 2 * KEPT_ENTRIES) return;
    stifle_history(KEPT_ENTRIES);
    write_history(path.bytes);
    unstifle_history();
}

void history_remember(const char *entry) {
    const HIST_ENTRY *last = history_get(history_base + history_length - 1);
    if (!entry[strspn(entry, " \t\n")] || (last && strcmp(last->line, entry) == 0)) return;
    add_history(entry);
    SCOPED_TEXT path = {0};
    if (!state_file_path("history", &path)) return;
    int file = open(path.bytes, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0) return;
    close(file);
    append_history(1, path.bytes);
}
