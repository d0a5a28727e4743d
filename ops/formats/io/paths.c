#include "ops/formats/io/paths.h"

#include "ops/base/text.h"

#include <errno.h>
#include <glob.h>
#include <string.h>
#include <sys/stat.h>

static bool for_each_match(Context *ctx, const Text *pattern, PathVisitor visit, void *job) {
    if (!text_check(ctx, pattern) || !keep_going(ctx)) return false;
    glob_t found = {0};
    bool ok = glob(text_string(pattern), GLOB_NOSORT, NULL, &found) != GLOB_NOSPACE ||
              fail_memory(ctx, 0);
    for (size_t i = 0; ok && i < found.gl_pathc; i++) ok = visit(ctx, job, found.gl_pathv[i]);
    globfree(&found);
    return ok;
}

typedef struct {
    const char *rest; /* Of the pattern, from its two stars on. */
    PathVisitor visit;
    void *job;
} Descent;

static bool descend(Context *ctx, void *job, const char *folder) {
    const Descent *descent = job;
    struct stat status;
    if (lstat(folder, &status) != 0 || !S_ISDIR(status.st_mode)) return true;
    SCOPED_TEXT pattern = {0};
    for (; *folder; folder++)
        text_printf(&pattern, strchr("*?[\\", *folder) ? "\\%c" : "%c", *folder);
    text_printf(&pattern, "/%s", descent->rest);
    return text_check(ctx, &pattern) &&
           for_each_path(ctx, pattern.bytes, descent->visit, descent->job);
}

/* The first part that is two stars, or NULL. */
static const char *find_any_folders(const char *pattern) {
    for (const char *at = pattern; (at = strstr(at, "**")); at++) {
        if ((at == pattern || at[-1] == '/') && (at[2] == '/' || !at[2])) return at;
    }
    return NULL;
}

bool for_each_path(Context *ctx, const char *pattern, PathVisitor visit, void *job) {
    SCOPED_TEXT here = {0};
    const char *stars = find_any_folders(pattern);
    if (!stars) {
        text_add(&here, pattern);
        return for_each_match(ctx, &here, visit, job);
    }
    int above = (int)(stars - pattern);
    while (strncmp(stars, "**/**", 5) == 0 && (stars[5] == '/' || !stars[5])) stars += 3;
    SCOPED_TEXT folders = {0};
    text_printf(&here, "%.*s%s", above, pattern, stars[2] ? stars + 3 : "*");
    text_printf(&folders, "%.*s*", above, pattern);
    return text_check(ctx, &here) && for_each_path(ctx, text_string(&here), visit, job) &&
           for_each_match(ctx, &folders, descend, &(Descent){stars, visit, job});
}

bool make_parent_folders(char *path, int mode) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        bool exists = mkdir(path, mode) == 0 || errno == EEXIST;
        *slash = '/';
        if (!exists) return false;
    }
    return true;
}
