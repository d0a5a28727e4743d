#include "interp/hosts/shared/progress_bar.h"

#include "interp/help/timing.h"
#include "interp/print/unicode.h"

#include <math.h>
#include <string.h>

static const double DELAY = 1, INTERVAL = 0.1; /* Seconds. */

static WatchedTask *find_task(ProgressBar *bar, const char *name) {
    for (WatchedTask *task = bar->tasks; task < bar->tasks + COUNT_OF(bar->tasks); task++) {
        if (task->name == name) return task;
    }
    return NULL;
}

static void add_bar(Text *line, const WatchedTask *task, double share, double now) {
    enum { CELLS = 20 };
    int full = (int)(share * CELLS);
    text_printf(line, "%3d%% [", (int)(100 * share));
    text_repeat(line, '#', full);
    text_repeat(line, '.', CELLS - full);
    text_add(line, "] ");
    if (share > task->share) {
        double left = ceil((now - task->start) * (1 - share) / (share - task->share));
        text_printf(line, left < 120 ? "%.0f s left  " : "%.0f min left  ",
                    left < 120 ? left : left / 60);
    }
    print_harmless(line, task->name, strlen(task->name), "");
}

void progress_bar_advance(ProgressBar *bar, const char *name, double share, Text *line) {
    double now = monotonic_seconds();
    WatchedTask *task = find_task(bar, name);
    if (!task || share < task->share) {
        task = task ? task : find_task(bar, NULL);
        if (task) *task = (WatchedTask){name, now, share};
    } else if (now >= task->start + DELAY && now >= bar->next_drawing) {
        bar->next_drawing = now + INTERVAL;
        bar->shown = name;
        add_bar(line, task, share, now);
    }
}

void progress_bar_forget(ProgressBar *bar, const char *name) {
    WatchedTask *task = find_task(bar, name);
    if (task) task->name = NULL;
}
